add_library(HeddleFatBinary STATIC Digest.cpp Reader.cpp Text.cpp Writer.cpp)
target_link_libraries(HeddleFatBinary
  PUBLIC HeddleABI
  PRIVATE "${HEDDLE_ZSTD_LIBRARY}" "${HEDDLE_XXHASH_LIBRARY}")
