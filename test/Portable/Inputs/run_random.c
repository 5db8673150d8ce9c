// Prints what the function from random_ir.py makes of several random inputs.
#include <stdio.h>
#include <stdlib.h>

void run(const unsigned char *In, unsigned char *Out);

int main(void) {
  enum { Cases = 60, ResultBytes = 64 };
  for (int Round = 0; Round != 50; ++Round) {
    unsigned char In[4096], Out[Cases * ResultBytes] = {0};
    for (unsigned I = 0; I != sizeof(In); ++I)
      In[I] = (unsigned char)(rand() >> 8);
    run(In, Out);
    for (int Case = 0; Case != Cases; ++Case) {
      printf("case %d: ", Case);
      for (int I = ResultBytes; I--;)
        printf("%02x", Out[Case * ResultBytes + I]);
      puts("");
    }
  }
  return 0;
}
