# Finds the GIF encoder cgif.
include("${CMAKE_CURRENT_LIST_DIR}/find_plain_library.cmake")
throng_find_plain_library(cgif cgif.h libcgif-dev)
