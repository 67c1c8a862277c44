# Finds the Base64 decoder libb64.
include("${CMAKE_CURRENT_LIST_DIR}/find_plain_library.cmake")
throng_find_plain_library(b64 b64/cdecode.h libb64-dev)
