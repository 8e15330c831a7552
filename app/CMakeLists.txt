add_executable(traindock window/main.cpp)
target_link_libraries(traindock PRIVATE traindock-ui)

file(GLOB cli CONFIGURE_DEPENDS cli/*.cpp cli/*.h)
add_executable(traindock-cli ${cli})
compile_by_folder(traindock-cli)
target_link_libraries(traindock-cli PRIVATE traindock-core)

foreach(program traindock traindock-cli)
    target_compile_definitions(${program} PRIVATE TRAINDOCK_VERSION="${PROJECT_VERSION}")
endforeach()
