file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(traindock-core STATIC ${sources})
compile_by_folder(traindock-core)

target_include_directories(traindock-core PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(traindock-core SYSTEM PRIVATE "${PROTOZERO_INCLUDE_DIR}")
target_link_libraries(traindock-core
    PUBLIC Qt6::Core Qt6::Network nlohmann_json::nlohmann_json tl::expected
    PRIVATE PkgConfig::libssh PkgConfig::libarchive PkgConfig::packing PkgConfig::yaml-cpp
        PkgConfig::toml Qt6Keychain::Qt6Keychain)
target_precompile_headers(traindock-core PRIVATE
    <QtCore> <condition_variable> <nlohmann/json.hpp> <thread> <tl/expected.hpp>)

set(example "${PROJECT_SOURCE_DIR}/resources/example")
qt_add_resources(traindock-core example PREFIX /example BASE "${example}" FILES
    "${example}/.dockerignore" "${example}/Dockerfile" "${example}/requirements.txt"
    "${example}/train.py" "${example}/traindock.yaml")

set(templates "${PROJECT_SOURCE_DIR}/resources/templates")
file(GLOB template_parts CONFIGURE_DEPENDS "${templates}/*.part")
qt_add_resources(traindock-core templates PREFIX /templates BASE "${templates}" FILES
    ${template_parts} "${templates}/dashboard.Dockerfile")

set(scripts "${PROJECT_SOURCE_DIR}/resources/scripts")
file(GLOB_RECURSE script_files CONFIGURE_DEPENDS "${scripts}/*.sh" "${scripts}/*.py")
qt_add_resources(traindock-core scripts PREFIX /scripts BASE "${scripts}" FILES ${script_files})

find_program(LRELEASE_PROGRAM lrelease HINTS "${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS}" REQUIRED)
set(catalogue "${PROJECT_SOURCE_DIR}/translations/traindock_zh_CN.ts")
set(translation "${CMAKE_CURRENT_BINARY_DIR}/traindock_zh_CN.qm")
add_custom_command(OUTPUT "${translation}" DEPENDS "${catalogue}" VERBATIM
    COMMAND "${LRELEASE_PROGRAM}" -silent -nounfinished "${catalogue}" -qm "${translation}")
qt_add_resources(traindock-core translations PREFIX /translations
    BASE "${CMAKE_CURRENT_BINARY_DIR}" FILES "${translation}")
