// The products that AMD GPUs have instructions for.
#include "Inputs/wmma_product.h"

int main() {
  return finish(launch(product<16, 16, 16, __half, float, row_major, row_major,
                               mem_row_major>) +
                launch(product<32, 8, 16, __nv_bfloat16, float, col_major,
                               col_major, mem_col_major>) +
                launch(product<32, 8, 16, signed char, int, row_major,
                               col_major, mem_row_major>) +
                launch(product<16, 16, 16, unsigned char, int, col_major,
                               row_major, mem_col_major>));
}
