# A tool that uses the installed package's components.
cmake_minimum_required(VERSION 3.21)
project(components LANGUAGES CXX)

find_package(throng QUIET COMPONENTS no_such_part)
if(throng_FOUND)
  message(FATAL_ERROR "A component that does not exist was found")
endif()
find_package(throng 999 QUIET)
if(throng_FOUND)
  message(FATAL_ERROR "This release passed for a later one")
endif()
# A later release serves a request for an earlier one.
find_package(throng 0.0.1 REQUIRED COMPONENTS io command)

add_executable(components main.cpp)
target_link_libraries(components PRIVATE throng::io)
add_custom_command(TARGET components POST_BUILD COMMAND throng::command --version)
