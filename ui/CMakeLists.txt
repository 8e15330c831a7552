file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(traindock-ui STATIC ${sources})
compile_by_folder(traindock-ui)

target_link_libraries(traindock-ui
    PUBLIC traindock-core Qt6::DBus Qt6::Widgets
    PRIVATE Qt6::Quick Qt6::Svg Qt6::WebEngineWidgets PkgConfig::vterm)
target_precompile_headers(traindock-ui PRIVATE
    <QtWidgets> <nlohmann/json.hpp> <thread> <tl/expected.hpp>)

set(resources "${PROJECT_SOURCE_DIR}/resources")
file(GLOB icons CONFIGURE_DEPENDS "${resources}/icons/*.svg")
qt_add_resources(traindock-ui look PREFIX / BASE "${resources}" FILES ${icons}
    "${resources}/style.qss" "${resources}/tensorboard.css")

file(GLOB manual CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md" "${PROJECT_SOURCE_DIR}/docs/images/*.png")
qt_add_resources(traindock-ui manual PREFIX / BASE "${PROJECT_SOURCE_DIR}" FILES ${manual})
