find_package(Qt6 REQUIRED COMPONENTS Test)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(test-support OBJECT ${support})
compile_by_folder(test-support)
target_link_libraries(test-support PUBLIC traindock-core Qt6::Test)
target_compile_definitions(test-support PRIVATE TRAINDOCK_CLI="$<TARGET_FILE:traindock-cli>")
add_dependencies(test-support traindock-cli)

# Makes each FooTest.cpp a ctest test, which runs the class FooTest in `program`.
function(add_test_classes program label)
    foreach(source ${ARGN})
        get_filename_component(class "${source}" NAME_WE)
        add_test(NAME ${class} COMMAND ${program} ${class})
        set_tests_properties(${class} PROPERTIES LABELS ${label} TIMEOUT 900
            SKIP_REGULAR_EXPRESSION "SKIP   : ${class}::initTestCase")
        if(NOT label STREQUAL "unit")
            set_tests_properties(${class} PROPERTIES RESOURCE_LOCK lab)
        endif()
    endforeach()
endfunction()

file(GLOB unit CONFIGURE_DEPENDS unit/*Test.cpp)
file(GLOB integration CONFIGURE_DEPENDS integration/*Test.cpp)
add_executable(core-tests main.cpp ${unit} ${integration})
compile_by_folder(core-tests)
target_link_libraries(core-tests PRIVATE test-support)
add_test_classes(core-tests unit ${unit})
add_test_classes(core-tests lab ${integration})

# tests/fuzz/run links these with libFuzzer. Here they are only kept compiling.
file(GLOB fuzz CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(fuzz-targets OBJECT ${fuzz})
target_link_libraries(fuzz-targets PRIVATE traindock-core)

file(GLOB offline CONFIGURE_DEPENDS gui/offline/*Test.cpp)
file(GLOB gui CONFIGURE_DEPENDS gui/*Test.cpp)
file(GLOB bench CONFIGURE_DEPENDS bench/*Bench.cpp)
add_executable(window-tests gui/main.cpp gui/App.cpp gui/Inspector.cpp gui/Scenes.cpp bench/Race.cpp
    ${offline} ${gui} ${bench})
compile_by_folder(window-tests)
target_link_libraries(window-tests PRIVATE test-support traindock-ui Qt6::WebEngineWidgets)
add_dependencies(window-tests traindock)
target_precompile_headers(window-tests PRIVATE
    <QtWidgets> <QTest> <nlohmann/json.hpp> <thread> <tl/expected.hpp>)
# The peer of the start-up benchmark.
add_executable(empty-window bench/peer/EmptyWindow.cpp)
target_link_libraries(empty-window PRIVATE Qt6::WebEngineWidgets)
add_dependencies(window-tests empty-window)
add_test_classes(window-tests unit ${offline})
add_test_classes(window-tests lab ${gui})
list(REVERSE bench) # Images come before files in the table.
add_test_classes(window-tests slow ${bench})
foreach(source ${bench})
    get_filename_component(class "${source}" NAME_WE)
    set_tests_properties(${class} PROPERTIES TIMEOUT 7200)
endforeach()
