# A project of its own: cmake -S . -B build -DCMAKE_PREFIX_PATH=<where Throng is installed>
cmake_minimum_required(VERSION 3.21)
project(minimal LANGUAGES CXX)

find_package(throng 0.1 REQUIRED)

add_executable(minimal main.cpp)
target_link_libraries(minimal PRIVATE throng::throng)
