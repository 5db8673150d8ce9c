# The rest of what build systems expect to find in a CUDA toolkit.

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include")
foreach(library cub cuda nv thrust)
  file(CREATE_LINK "${HEDDLE_CCCL_INCLUDE_DIR}/${library}"
    "${PROJECT_BINARY_DIR}/include/${library}" SYMBOLIC)
endforeach()
