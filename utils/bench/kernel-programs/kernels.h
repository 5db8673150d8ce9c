// The kernels of the benchmark. Blocks have 256 threads, in a row or a square.

#include "dialect.h"

KERNEL(empty, int Unused) {}

//--- Streaming

KERNEL(copy, OUT(float) Out, IN(float) X, int N) {
  int I = GLOBAL_X;
  if (I < N)
    Out[I] = X[I];
}

KERNEL(saxpy, OUT(float) Y, IN(float) X, float A, int N) {
  int I = GLOBAL_X;
  if (I < N)
    Y[I] += A * X[I];
}

KERNEL(triad, OUT(double) Out, IN(double) X, IN(double) Y, int N) {
  for (int I = GLOBAL_X; I < N; I += GRID_THREADS)
    Out[I] = X[I] + 3.0 * Y[I];
}

KERNEL(relu4, OUT(float4) Out, IN(float4) X, int N) {
  int I = GLOBAL_X;
  if (I >= N)
    return;
  float4 V = X[I];
  V.x = fmaxf(V.x, 0.0f);
  V.y = fmaxf(V.y, 0.0f);
  V.z = fmaxf(V.z, 0.0f);
  V.w = fmaxf(V.w, 0.0f);
  Out[I] = V;
}

//--- Stencils

KERNEL(stencil2d, OUT(float) Out, IN(float) In, int Side) {
  int X = GLOBAL_X, Y = GLOBAL_Y, I = Y * Side + X;
  if (X > 0 && Y > 0 && X < Side - 1 && Y < Side - 1)
    Out[I] = In[I - 1] + In[I + 1] + In[I - Side] + In[I + Side] - 4 * In[I];
}

KERNEL(stencil3d, OUT(float) Out, IN(float) In, int Side, int Depth) {
  int X = GLOBAL_X, Y = GLOBAL_Y, Plane = Side * Side;
  if (X == 0 || Y == 0 || X >= Side - 1 || Y >= Side - 1)
    return;
  for (int Z = 1; Z < Depth - 1; ++Z) {
    int I = Z * Plane + Y * Side + X;
    Out[I] = In[I - 1] + In[I + 1] + In[I - Side] + In[I + Side] +
             In[I - Plane] + In[I + Plane] - 6 * In[I];
  }
}

KERNEL(convolve, OUT(float) Out, IN(float) In, IN(float) Taps) {
  SHARED float Tile[256 + 16];
  Tile[THREAD_X] = In[GLOBAL_X];
  if (THREAD_X < 16)
    Tile[THREAD_X + 256] = In[GLOBAL_X + 256];
  SYNC();
  float Sum = 0;
  for (int K = 0; K <= 16; ++K)
    Sum += Taps[K] * Tile[THREAD_X + K];
  Out[GLOBAL_X] = Sum;
}

//--- Matrices

KERNEL(transpose, OUT(float) Out, IN(float) In, int Side) {
  SHARED float Tile[16][17];
  Tile[THREAD_Y][THREAD_X] = In[GLOBAL_Y * Side + GLOBAL_X];
  SYNC();
  Out[(BLOCK_X * 16 + THREAD_Y) * Side + BLOCK_Y * 16 + THREAD_X] =
      Tile[THREAD_X][THREAD_Y];
}

KERNEL(matmulNaive, OUT(float) C, IN(float) A, IN(float) B, int Side) {
  int X = GLOBAL_X, Y = GLOBAL_Y;
  float Sum = 0;
  for (int K = 0; K < Side; ++K)
    Sum += A[Y * Side + K] * B[K * Side + X];
  C[Y * Side + X] = Sum;
}

KERNEL(matmulTiled, OUT(float) C, IN(float) A, IN(float) B, int Side) {
  SHARED float TileA[16][16], TileB[16][16];
  int X = THREAD_X, Y = THREAD_Y;
  float Sum = 0;
  for (int Start = 0; Start < Side; Start += 16) {
    TileA[Y][X] = A[GLOBAL_Y * Side + Start + X];
    TileB[Y][X] = B[(Start + Y) * Side + GLOBAL_X];
    SYNC();
    for (int K = 0; K < 16; ++K)
      Sum += TileA[Y][K] * TileB[K][X];
    SYNC();
  }
  C[GLOBAL_Y * Side + GLOBAL_X] = Sum;
}

// Each thread keeps 4 by 4 sums.
KERNEL(matmulBlocked, OUT(float) C, IN(float) A, IN(float) B, int Side) {
  SHARED float TileA[64][16], TileB[16][64];
  int X = THREAD_X, Y = THREAD_Y;
  int Row = BLOCK_Y * 64 + Y, Column = BLOCK_X * 64 + X;
  float Sums[4][4] = {{0}};
  for (int Start = 0; Start < Side; Start += 16) {
    for (int I = 0; I < 64; I += 16) {
      TileA[Y + I][X] = A[(Row + I) * Side + Start + X];
      TileB[Y][X + I] = B[(Start + Y) * Side + Column + I];
    }
    SYNC();
    for (int K = 0; K < 16; ++K)
      for (int I = 0; I < 4; ++I)
        for (int J = 0; J < 4; ++J)
          Sums[I][J] += TileA[Y + 16 * I][K] * TileB[K][X + 16 * J];
    SYNC();
  }
  for (int I = 0; I < 4; ++I)
    for (int J = 0; J < 4; ++J)
      C[(Row + 16 * I) * Side + Column + 16 * J] = Sums[I][J];
}

KERNEL(sparse, OUT(float) Y, IN(int) Starts, IN(int) Columns, IN(float) Values,
       IN(float) X, int Rows) {
  int Row = GLOBAL_X;
  if (Row >= Rows)
    return;
  float Sum = 0;
  for (int I = Starts[Row]; I < Starts[Row + 1]; ++I)
    Sum += Values[I] * X[Columns[I]];
  Y[Row] = Sum;
}

//--- Through shared memory

KERNEL(treeSum, OUT(float) Out, IN(float) In) {
  SHARED float Sums[256];
  Sums[THREAD_X] = In[GLOBAL_X];
  for (int Step = 128; Step > 0; Step /= 2) {
    SYNC();
    if (THREAD_X < Step)
      Sums[THREAD_X] += Sums[THREAD_X + Step];
  }
  if (THREAD_X == 0)
    Out[BLOCK_X] = Sums[0];
}

KERNEL(sharedScan, OUT(int) Out, IN(int) In) {
  SHARED int Sums[256];
  int Sum = In[GLOBAL_X];
  for (int Step = 1; Step < 256; Step *= 2) {
    Sums[THREAD_X] = Sum;
    SYNC();
    if (THREAD_X >= Step)
      Sum += Sums[THREAD_X - Step];
    SYNC();
  }
  Out[GLOBAL_X] = Sum;
}

KERNEL(histogram, OUT(int) Bins, IN(int) In, int N) {
  SHARED int Counts[256];
  Counts[THREAD_X] = 0;
  SYNC();
  for (int I = GLOBAL_X; I < N; I += GRID_THREADS)
    atomicAdd(&Counts[In[I] & 255], 1);
  SYNC();
  atomicAdd(&Bins[THREAD_X], Counts[THREAD_X]);
}

KERNEL(bitonicSort, OUT(int) Out, IN(int) In) {
  SHARED int Keys[256];
  int Self = THREAD_X;
  Keys[Self] = In[GLOBAL_X];
  SYNC();
  for (int Run = 2; Run <= 256; Run *= 2)
    for (int Step = Run / 2; Step > 0; Step /= 2) {
      int Other = Self ^ Step;
      if (Other > Self) {
        int Low = Keys[Self], High = Keys[Other];
        if ((Low > High) == ((Self & Run) == 0)) {
          Keys[Self] = High;
          Keys[Other] = Low;
        }
      }
      SYNC();
    }
  Out[GLOBAL_X] = Keys[Self];
}

//--- Warp reductions and scans

DEVICE float sumInFirstLane(float Value) {
  for (int Step = 16; Step > 0; Step /= 2)
    Value += SHUFFLE_DOWN(Value, Step);
  return Value;
}

DEVICE float sumInAllLanes(float Value) {
  for (int Step = 16; Step > 0; Step /= 2)
    Value += SHUFFLE_XOR(Value, Step);
  return Value;
}

DEVICE float maxInAllLanes(float Value) {
  for (int Step = 16; Step > 0; Step /= 2)
    Value = fmaxf(Value, SHUFFLE_XOR(Value, Step));
  return Value;
}

DEVICE int scanLanes(int Value) {
  for (int Step = 1; Step < 32; Step *= 2) {
    int Below = SHUFFLE_UP(Value, Step);
    if (THREAD_X % 32 >= Step)
      Value += Below;
  }
  return Value;
}

WARP_KERNEL(warpSum, OUT(float) Out, IN(float) In) {
  float Sum = sumInFirstLane(In[GLOBAL_X]);
  if (THREAD_X % 32 == 0)
    Out[GLOBAL_X / 32] = Sum;
}

WARP_KERNEL(warpMax, OUT(float) Out, IN(float) In) {
  Out[GLOBAL_X] = maxInAllLanes(In[GLOBAL_X]);
}

WARP_KERNEL(warpScan, OUT(int) Out, IN(int) In) {
  Out[GLOBAL_X] = scanLanes(In[GLOBAL_X]);
}

WARP_KERNEL(blockSum, OUT(float) Out, IN(float) In) {
  SHARED float Sums[8];
  float Sum = sumInFirstLane(In[GLOBAL_X]);
  if (THREAD_X % 32 == 0)
    Sums[THREAD_X / 32] = Sum;
  SYNC();
  Sum = sumInFirstLane(THREAD_X < 8 ? Sums[THREAD_X] : 0);
  if (THREAD_X == 0)
    Out[BLOCK_X] = Sum;
}

WARP_KERNEL(blockScan, OUT(int) Out, IN(int) In) {
  SHARED int Totals[8];
  int Warp = THREAD_X / 32, Sum = scanLanes(In[GLOBAL_X]);
  if (THREAD_X % 32 == 31)
    Totals[Warp] = Sum;
  SYNC();
  int Before = scanLanes(THREAD_X < 8 ? Totals[THREAD_X] : 0);
  SYNC();
  if (THREAD_X < 8)
    Totals[THREAD_X] = Before;
  SYNC();
  Out[GLOBAL_X] = Warp ? Sum + Totals[Warp - 1] : Sum;
}

//--- Networks, with a warp for each row

WARP_KERNEL(softmax, OUT(float) Out, IN(float) In, int Width) {
  int First = GLOBAL_X / 32 * Width, Lane = THREAD_X % 32;
  float Max = -1e30f, Sum = 0;
  for (int I = Lane; I < Width; I += 32)
    Max = fmaxf(Max, In[First + I]);
  Max = maxInAllLanes(Max);
  for (int I = Lane; I < Width; I += 32)
    Sum += expf(In[First + I] - Max);
  float Scale = 1 / sumInAllLanes(Sum);
  for (int I = Lane; I < Width; I += 32)
    Out[First + I] = expf(In[First + I] - Max) * Scale;
}

WARP_KERNEL(layerNorm, OUT(float) Out, IN(float) In, IN(float) Gain,
            int Width) {
  int First = GLOBAL_X / 32 * Width, Lane = THREAD_X % 32;
  float Sum = 0, Squares = 0;
  for (int I = Lane; I < Width; I += 32) {
    float X = In[First + I];
    Sum += X;
    Squares += X * X;
  }
  float Mean = sumInAllLanes(Sum) / Width;
  float Scale = rsqrtf(sumInAllLanes(Squares) / Width - Mean * Mean + 1e-5f);
  for (int I = Lane; I < Width; I += 32)
    Out[First + I] = (In[First + I] - Mean) * Scale * Gain[I];
}

//--- Arithmetic

KERNEL(nbody, OUT(float4) Forces, IN(float4) Bodies, int N) {
  SHARED float4 Tile[256];
  float4 Self = Bodies[GLOBAL_X], Force = {0, 0, 0, 0};
  for (int Start = 0; Start < N; Start += 256) {
    Tile[THREAD_X] = Bodies[Start + THREAD_X];
    SYNC();
    for (int I = 0; I < 256; ++I) {
      float4 Other = Tile[I];
      float X = Other.x - Self.x, Y = Other.y - Self.y, Z = Other.z - Self.z;
      float Inverse = rsqrtf(X * X + Y * Y + Z * Z + 0.25f);
      float Pull = Other.w * Inverse * Inverse * Inverse;
      Force.x += X * Pull;
      Force.y += Y * Pull;
      Force.z += Z * Pull;
    }
    SYNC();
  }
  Forces[GLOBAL_X] = Force;
}

KERNEL(activation, OUT(float) Out, IN(float) In, int N) {
  int I = GLOBAL_X;
  if (I < N)
    Out[I] = logf(1 + expf(In[I])) / sqrtf(1 + fabsf(In[I]));
}

KERNEL(hash, OUT(unsigned) Out, IN(unsigned) In, int Rounds) {
  unsigned State = In[GLOBAL_X];
  for (int I = 0; I < Rounds; ++I) {
    State = (State ^ State >> 15) * 0x2c1b3c6du;
    State = (State << 13 | State >> 19) + I;
  }
  Out[GLOBAL_X] = State;
}

//--- Divergent

KERNEL(collatz, OUT(int) Out, IN(int) In) {
  int Steps = 0;
  for (unsigned X = In[GLOBAL_X] + 1; X != 1; ++Steps)
    X = X % 2 ? 3 * X + 1 : X / 2;
  Out[GLOBAL_X] = Steps;
}

KERNEL(binarySearch, OUT(int) Out, IN(int) Keys, IN(int) Sorted, int N) {
  int Key = Keys[GLOBAL_X], Low = 0, High = N;
  while (Low < High) {
    int Middle = (Low + High) / 2;
    if (Sorted[Middle] < Key)
      Low = Middle + 1;
    else
      High = Middle;
  }
  Out[GLOBAL_X] = Low;
}
