add_executable(bindings_scene scene.cpp)
throng_configure(bindings_scene)
target_link_libraries(bindings_scene PRIVATE throng::throng)
