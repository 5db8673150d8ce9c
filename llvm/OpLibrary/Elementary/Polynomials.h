//===- Polynomials.h - Approximations on small ranges ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Written by utils/fit-polynomials. Each function is the P above it.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_OPLIBRARY_ELEMENTARY_POLYNOMIALS_H
#define HEDDLE_OPLIBRARY_ELEMENTARY_POLYNOMIALS_H

#include "OpLibrary/Elementary/Parts.h"

namespace heddle::ops {

/// exp(x) = 1 + x + x^2 P(x), for |x| <= ln(2) / 2.
inline f32 expTail(f32 X) {
  return polynomial(X, 0x1p-1f, 0x1.5554acp-3f, 0x1.5554fp-5f, 0x1.122a2ap-7f,
                    0x1.6d4394p-10f);
}
inline f64 expTail(f64 X) {
  return polynomial(X, 0x1.0000000000005p-1, 0x1.5555555555559p-3,
                    0x1.55555555520c5p-5, 0x1.111111110f63ep-7,
                    0x1.6c16c17f49d97p-10, 0x1.a01a01b012868p-13,
                    0x1.a019a64166d56p-16, 0x1.71ddf7de5c3ccp-19,
                    0x1.28a2f979fd2cap-22, 0x1.af5f9166805e5p-26);
}

/// log(1 + x) = x + x^2 P(x), for 1 + x within a factor of sqrt(2) of 1.
inline f32 logTail(f32 X) {
  return polynomial(X, -0x1.fffff8p-2f, 0x1.55555p-2f, -0x1.000434p-2f,
                    0x1.99a414p-3f, -0x1.542512p-3f, 0x1.226e92p-3f,
                    -0x1.0f4874p-3f, 0x1.085e02p-3f, -0x1.3806e4p-4f);
}

/// atanh(x) = x + x^3 P(x^2), for |x| <= 3 - sqrt(8).
inline f64 atanhTail(f64 X) {
  return polynomial(X, 0x1.5555555555594p-2, 0x1.999999997f704p-3,
                    0x1.2492494240384p-3, 0x1.c71c51d110e79p-4,
                    0x1.7466495bb3f12p-4, 0x1.39a0c13b0a576p-4,
                    0x1.2f0e9f9a4661ep-4);
}

/// The same with ten more bits: atanh(x) = x + x^3 / 3 + x^5 P(x^2).
inline f32 fineAtanhTail(f32 X) {
  return polynomial(X, 0x1.999a02p-3f, 0x1.2451d4p-3f, 0x1.dfbd18p-4f);
}
inline f64 fineAtanhTail(f64 X) {
  return polynomial(X, 0x1.9999999999b46p-3, 0x1.2492492455a66p-3,
                    0x1.c71c723013e35p-4, 0x1.745ce910ca9cbp-4,
                    0x1.3b1f0ea55ec38p-4, 0x1.0f7d00c562fb4p-4,
                    0x1.0e5bdf22d7e8p-4);
}

/// sinh(x) = x + x^3 P(x^2), for |x| <= 1.
inline f32 sinhTail(f32 X) {
  return polynomial(X, 0x1.555556p-3f, 0x1.1110ecp-7f, 0x1.a01adp-13f,
                    0x1.76ac86p-19f);
}
inline f64 sinhTail(f64 X) {
  return polynomial(X, 0x1.5555555555556p-3, 0x1.111111111104p-7,
                    0x1.a01a01a0318c3p-13, 0x1.71de3a4058655p-19,
                    0x1.ae646b4b21f1bp-26, 0x1.6118e07ffded2p-33,
                    0x1.b52e61175a1d4p-41);
}

/// tanh(x) = x + x^3 P(x^2), for |x| <= 0.75.
inline f32 tanhTail(f32 X) {
  return polynomial(X, -0x1.55554ap-2f, 0x1.110ddep-3f, -0x1.b981ccp-5f,
                    0x1.5f970ap-6f, -0x1.f691dp-8f, 0x1.c90fcp-10f);
}
inline f64 tanhTail(f64 X) {
  return polynomial(
      X, -0x1.555555555554ap-2, 0x1.111111111047ep-3, -0x1.ba1ba1b97f6cdp-5,
      0x1.664f486428134p-6, -0x1.226e31d315fd7p-7, 0x1.d6d34953e0409p-9,
      -0x1.7d9c84a22b9p-10, 0x1.3519b2cdca203p-11, -0x1.f256fabe30785p-13,
      0x1.87f9f6338781fp-14, -0x1.1a1ad472d1b61p-15, 0x1.3ec6973c467e7p-17,
      -0x1.8f644a95de846p-20);
}

/// sin(x) = x + x^3 P(x^2), for |x| <= 0.8.
inline f32 sinTail(f32 X) {
  return polynomial(X, -0x1.555544p-3f, 0x1.1106b4p-7f, -0x1.99122ap-13f);
}
inline f64 sinTail(f64 X) {
  return polynomial(X, -0x1.5555555555545p-3, 0x1.111111110f2a8p-7,
                    -0x1.a01a019b58b7cp-13, 0x1.71de34d77c206p-19,
                    -0x1.ae5de88455dc8p-26, 0x1.5d6e73faa3a06p-33);
}

/// cos(x) = 1 + x^2 P(x^2), for |x| <= 0.8.
inline f32 cosTail(f32 X) {
  return polynomial(X, -0x1p-1f, 0x1.55554ap-5f, -0x1.6c0c08p-10f,
                    0x1.99d83cp-16f);
}
inline f64 cosTail(f64 X) {
  return polynomial(X, -0x1p-1, 0x1.5555555555549p-5, -0x1.6c16c16c14baap-10,
                    0x1.a01a019c1df39p-16, -0x1.27e4f79db4afbp-22,
                    0x1.1ee9a1707f3acp-29, -0x1.8f87a3aab2746p-37);
}

/// tan(x) = x + x^3 P(x^2), for |x| <= 0.8.
inline f32 tanTail(f32 X) {
  return polynomial(X, 0x1.555566p-2f, 0x1.110c1ep-3f, 0x1.bb1b02p-5f,
                    0x1.5a3056p-6f, 0x1.6fd9eap-7f, -0x1.a3ba0cp-12f,
                    0x1.2e8552p-8f);
}
inline f64 tanTail(f64 X) {
  return polynomial(
      X, 0x1.555555555548fp-2, 0x1.111111111e7bdp-3, 0x1.ba1ba1afe4437p-5,
      0x1.664f4a7a5d66fp-6, 0x1.226dfbee8af92p-7, 0x1.d6dc46b86f45fp-9,
      0x1.7d36f7ed57996p-10, 0x1.392562054a8c8p-11, 0x1.c4fc3d9d47f16p-13,
      0x1.3948f602d2777p-13, -0x1.724ef0d404c78p-15, 0x1.ba4d4e39f13d5p-14,
      -0x1.bf88be6063505p-15, 0x1.7f95b307f6ec9p-16);
}

/// asin(x) = x + x^3 P(x^2), for |x| <= 0.5.
inline f32 asinTail(f32 X) {
  return polynomial(X, 0x1.5555cap-3f, 0x1.3301acp-4f, 0x1.74808cp-5f,
                    0x1.8c2538p-6f, 0x1.59652cp-5f);
}
inline f64 asinTail(f64 X) {
  return polynomial(
      X, 0x1.555555555538fp-3, 0x1.333333336e26dp-4, 0x1.6db6db42dc67cp-5,
      0x1.f1c72c11eeafep-6, 0x1.6e89f85557e58p-6, 0x1.1c6ba0146a008p-6,
      0x1.c70301f298704p-7, 0x1.8e9fc26940bb2p-7, 0x1.ad039c008b9f5p-8,
      0x1.3f20bef217577p-6, -0x1.08868a923d7cdp-6, 0x1.04fbc67cdbda1p-5);
}

/// atan(x) = x + x^3 P(x^2), for |x| <= 1.
inline f32 atanTail(f32 X) {
  return polynomial(X, -0x1.55553cp-2f, 0x1.99917ep-3f, -0x1.241cdp-3f,
                    0x1.c069bp-4f, -0x1.57adeep-4f, 0x1.d90e88p-5f,
                    -0x1.fb7a72p-6f, 0x1.6229f6p-7f, -0x1.d01aa8p-10f);
}
inline f64 atanTail(f64 X) {
  return polynomial(
      X, -0x1.5555555555522p-2, 0x1.9999999995164p-3, -0x1.2492492371733p-3,
      0x1.c71c717cddaf8p-4, -0x1.745d117d84af6p-4, 0x1.3b13647ab07fcp-4,
      -0x1.110e4080760efp-4, 0x1.e1bae6ec3e99ep-5, -0x1.ae5b36241ef7bp-5,
      0x1.82d01d9146ac1p-5, -0x1.5988753a420fdp-5, 0x1.2bf74338df2d6p-5,
      -0x1.e94e0fe7be15fp-6, 0x1.676c587f5ad2fp-6, -0x1.c60bc9d0a1defp-7,
      0x1.d59962d2ad472p-8, -0x1.780ee16770454p-9, 0x1.b0f185fa67115p-11,
      -0x1.3c99bdf631f79p-13, 0x1.b7c55a6d9bcd4p-17);
}

/// erf(x) = x + x P(x^2), for |x| <= 1.
inline f32 erfTail(f32 X) {
  return polynomial(X, 0x1.06eba8p-3f, -0x1.81274p-2f, 0x1.ce2d5p-4f,
                    -0x1.b7fe8ep-6f, 0x1.542deep-8f, -0x1.a5099ep-11f,
                    0x1.4c2f4cp-14f);
}
inline f64 erfTail(f64 X) {
  return polynomial(
      X, 0x1.06eba8214db68p-3, -0x1.812746b0379b4p-2, 0x1.ce2f21a040a5ep-4,
      -0x1.b82ce311f49a9p-6, 0x1.565bccf8bd912p-8, -0x1.c02db035571f1p-11,
      0x1.f9a2ba5a675fap-14, -0x1.f4ca4de40ff53p-17, 0x1.b97ffcd589cc3p-20,
      -0x1.5c08c58c8dedp-23, 0x1.d7298f0290a9p-27, -0x1.abe1004c263f1p-31);
}

/// erf(1 + x) = 1 - exp(P(x)), for x up to 3 as float and 5 as double.
inline f32 logErfc(f32 X) {
  return polynomial(X, -0x1.d97fcp+0f, -0x1.51c99ep+1f, -0x1.afaec8p-1f,
                    -0x1.53a786p-5f, 0x1.423d3cp-7f, -0x1.d4edap-10f,
                    0x1.7290eap-13f);
}
inline f64 logErfc(f64 X) {
  return polynomial(
      X, -0x1.d97fbf27aa2a1p+0, -0x1.51c9b0006c226p+1, -0x1.afabc11a2aaa3p-1,
      -0x1.5477f099f84c8p-5, 0x1.48c9d386ba1d6p-7, -0x1.033f5a846b154p-9,
      0x1.f1b05ca7639a1p-13, 0x1.b92cf0f3ae639p-16, -0x1.c851d1f338f03p-16,
      0x1.4483ed59c3b6bp-17, -0x1.1e2847d246157p-19, 0x1.b82f48bd1735p-23,
      0x1.f13b9571c9441p-25, -0x1.1e519fe3ebda7p-25, 0x1.24152a89e77dep-27,
      -0x1.69a45094fe9a7p-30, 0x1.0590c4a37ae5cp-33, -0x1.5510a3cca9dc6p-38);
}

/// (1 + 2x) exp(x^2) erfc(x) = 1 + P((x - 3) / (x + 3)), until it underflows.
inline f32 erfcTail(f32 X) {
  return polynomial(X, 0x1.03148cp-2f, -0x1.15c08ap-3f, -0x1.85a23ap-5f,
                    0x1.098414p-3f, -0x1.e88554p-4f, 0x1.17bee4p-4f,
                    -0x1.861b3ap-6f, 0x1.4ed2ep-9f, 0x1.0847a2p-9f,
                    -0x1.8a0b0cp-11f, -0x1.0eb412p-12f);
}
inline f64 erfcTail(f64 X) {
  return polynomial(
      X, 0x1.03148b5f9261dp-2, -0x1.15c084bb9e8ddp-3, -0x1.85a15c58aa559p-5,
      0x1.098366a5b3d42p-3, -0x1.e88b803a4ac1dp-4, 0x1.17ca287817f59p-4,
      -0x1.8574c40b2bdacp-6, 0x1.4b884dfac2098p-9, 0x1.ef1bdcc8fcbd8p-10,
      -0x1.98db47853f6d1p-11, -0x1.b9123b6426ffbp-14, 0x1.065975fb18b5ep-13,
      0x1.4c149829260ep-18, -0x1.5127f1d503941p-16, -0x1.86d388510d2fcp-21,
      0x1.d0c7efdf8b19dp-19, 0x1.7706ee6b4e16fp-22, -0x1.44177cc1a66e3p-21,
      -0x1.196b81bbf6c59p-23, 0x1.86ab4a48c7aacp-24, 0x1.189c7859885b7p-25,
      -0x1.1b1591f83485p-27, -0x1.195c00de0f963p-28);
}

/// lgamma(2 + x) = (1 - Euler) x + x^2 P(x), for |x| <= 0.5.
inline f32 logGammaTail(f32 X) {
  return polynomial(X, 0x1.4a34ccp-2f, -0x1.13dffep-4f, 0x1.51347cp-6f,
                    -0x1.e40deap-8f, 0x1.79938cp-9f, -0x1.36ff1cp-10f,
                    0x1.2902acp-11f, -0x1.093464p-12f);
}
inline f64 logGammaTail(f64 X) {
  return polynomial(
      X, 0x1.4a34cc4a60fa7p-2, -0x1.13e001a557589p-4, 0x1.51322ac7d7c8p-6,
      -0x1.e404fc21cdeccp-8, 0x1.7add6eaea4ecfp-9, -0x1.38ac5c012c3dcp-10,
      0x1.0b36af1b9a928p-11, -0x1.d3fd68cdf74fap-13, 0x1.a127e63a167ddp-14,
      -0x1.78d92d08e9587p-15, 0x1.5805dc3dd984fp-16, -0x1.3d4964e86bfdap-17,
      0x1.2650625c4fa25p-18, -0x1.091c8f40c233bp-19, 0x1.ece3c11527a9bp-21,
      -0x1.3786fcca83472p-21, 0x1.2d320fa41a656p-22);
}

/// Stirling's formula for lgamma(x) lacks P(1 / x^2) / x, for x >= 8.
inline f32 stirlingTail(f32 X) {
  return polynomial(X, 0x1.555546p-4f, -0x1.6a1b3cp-9f);
}
inline f64 stirlingTail(f64 X) {
  return polynomial(X, 0x1.5555555555544p-4, -0x1.6c16c16b25907p-9,
                    0x1.a019fa0fae01ep-11, -0x1.380cf3da887b3p-11,
                    0x1.b6883e8f6574bp-11, -0x1.ac0c4c929c19cp-10);
}

} // namespace heddle::ops

#endif // HEDDLE_OPLIBRARY_ELEMENTARY_POLYNOMIALS_H
