# Scenes on stock DetourCrowd, for the command and the benchmark. It is never installed, and stays
# out of throng::io, since no program can link both libDetourCrowd and our drop-in.
find_package(RecastNavigation REQUIRED COMPONENTS Detour DetourCrowd)
find_package(fmt 9 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(throng_stock STATIC ${sources})
throng_configure(throng_stock)
target_include_directories(throng_stock PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(throng_stock PUBLIC throng::io RecastNavigation::DetourCrowd PRIVATE fmt::fmt)
