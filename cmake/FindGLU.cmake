# Finds GLU, for its polygon tessellator alone.
include("${CMAKE_CURRENT_LIST_DIR}/find_plain_library.cmake")
throng_find_plain_library(GLU GL/glu.h libglu1-mesa-dev)
