// `A<T>::f<U>(` gets its missing `template` only where it calls; in a namespace or
// a class it may also declare.
// RUN: heddle-clang++ %s -o %t && %t

namespace shapes {

template <class T> struct Box {
  template <class U> __host__ __device__ static int size();
};

template <> template <> __host__ __device__ int Box<int>::size<char>() {
  return 1;
}

template <class T> template <class U> __host__ __device__ int Box<T>::size() {
  return sizeof(T) + sizeof(U);
}

template __host__ __device__ int Box<int>::size<short>();

class Lid {
  friend __host__ __device__ int Box<char>::size<char>();
};

template <class T> int sizeWithChar() { return Box<T>::size<char>(); }

} // namespace shapes

int main() {
  return shapes::sizeWithChar<int>() != 1 ||
         shapes::sizeWithChar<double>() != 9;
}
