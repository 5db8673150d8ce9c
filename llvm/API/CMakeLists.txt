# The part that needs no LLVM, and so is also in the embedding library.
add_library(HeddleAPIBase STATIC FatBinaries.cpp Records.cpp)
target_link_libraries(HeddleAPIBase PUBLIC HeddleFatBinary)

add_heddle_llvm_library(HeddleAPI Errors.cpp Images.cpp
  LINK HeddleAPIBase HeddleTarget)
