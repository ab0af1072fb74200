// PTX's floating-point instructions, against results worked out from the PTX ISA.
#include "expect.cuh"

// An operand for each constraint.
#define H(value) given<uint16_t>(value)
#define R(value) given<uint32_t>(value)
#define L(value) given<uint64_t>(value)
#define F(value) given<float>(value)
#define D(value) given<double>(value)

__global__ void arithmetic() {
  uint16_t h;
  uint32_t r;
  float f;
  double d;
  asm("add.f32 %0, %1, %2;" : "=f"(f) : "f"(F(1)), "f"(F(0x1p-30))); EXPECT(f == 1);
  asm("add.rp.f32 %0, %1, %2;" : "=f"(f) : "f"(F(1)), "f"(F(0x1p-30))); EXPECT(f == 1 + 0x1p-23);
  asm("sub.rz.f64 %0, %1, %2;" : "=d"(d) : "d"(D(1)), "d"(D(0x1p-80))); EXPECT(d == 1 - 0x1p-53);
  asm("add.ftz.f32 %0, %1, %2;" : "=f"(f) : "f"(F(0x1p-127)), "f"(F(0x1p-127))); EXPECT(f == 0);
  asm("add.sat.f32 %0, %1, %2;" : "=f"(f) : "f"(F(NAN)), "f"(F(1))); EXPECT(f == 0);
  asm("mul.rm.f32 %0, %1, %2;" : "=f"(f) : "f"(F(-1 - 0x1p-23)), "f"(F(1 + 0x1p-23))); EXPECT(f == -1 - 0x3p-23);
  asm("mul.sat.f32 %0, %1, %2;" : "=f"(f) : "f"(F(2)), "f"(F(3))); EXPECT(f == 1);
  asm("fma.rn.f32 %0, %1, %2, %3;" : "=f"(f) : "f"(F(1 + 0x1p-12)), "f"(F(1 + 0x1p-12)), "f"(F(-1))); EXPECT(f == 0x1p-11 + 0x1p-24);
  asm("mad.rp.f64 %0, %1, %2, %3;" : "=d"(d) : "d"(D(0x1p-60)), "d"(D(0x1p-60)), "d"(D(1))); EXPECT(d == 1 + 0x1p-52);
  asm("div.rz.f32 %0, %1, %2;" : "=f"(f) : "f"(F(1)), "f"(F(3))); EXPECT(f == 0x1.555554p-2);
  asm("div.approx.ftz.f32 %0, %1, %2;" : "=f"(f) : "f"(F(6)), "f"(F(2))); EXPECT(f == 3);
  asm("rcp.rp.f64 %0, %1;" : "=d"(d) : "d"(D(3))); EXPECT(d == 0x1.5555555555556p-2);
  asm("sqrt.rp.f32 %0, %1;" : "=f"(f) : "f"(F(2))); EXPECT(f == 0x1.6a09e8p0);
  asm("rsqrt.approx.f64 %0, %1;" : "=d"(d) : "d"(D(4))); EXPECT(d == 0.5);
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(f) : "f"(F(-130))); EXPECT(f == 0);
  asm("lg2.approx.f32 %0, %1;" : "=f"(f) : "f"(F(8))); EXPECT(f == 3);
  asm("cos.approx.f32 %0, %1;" : "=f"(f) : "f"(F(0))); EXPECT(f == 1);
  asm("abs.f64 %0, %1;" : "=d"(d) : "d"(D(-2))); EXPECT(d == 2);
  asm("neg.f32 %0, %1;" : "=f"(f) : "f"(F(2))); EXPECT(f == -2);
  asm("copysign.f32 %0, %1, %2;" : "=f"(f) : "f"(F(-1)), "f"(F(5))); EXPECT(f == -5);
  asm("min.f32 %0, %1, %2;" : "=r"(r) : "r"(R(0)), "r"(R(0x80000000))); EXPECT(r == 0x80000000);
  asm("max.f32 %0, %1, %2;" : "=r"(r) : "r"(R(0x80000000)), "r"(R(0))); EXPECT(r == 0);
  asm("max.f64 %0, %1, %2;" : "=d"(d) : "d"(D(NAN)), "d"(D(-3))); EXPECT(d == -3);
  asm("min.NaN.f32 %0, %1, %2;" : "=f"(f) : "f"(F(1)), "f"(F(NAN))); EXPECT(f != f);
  asm("fma.rn.f32 %0, %1, 0f40000000, 0.5;" : "=f"(f) : "f"(F(3))); EXPECT(f == 6.5f);
  asm("add.f64 %0, %1, 0d3FF0000000000000;" : "=d"(d) : "d"(D(3))); EXPECT(d == 4);
  asm("{ .reg .pred p; testp.subnormal.f32 p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "f"(F(0x1p-130))); EXPECT(r == 1);
  asm("set.ne.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(F(NAN)), "f"(F(1))); EXPECT(r == 0);
  asm("set.neu.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(F(NAN)), "f"(F(1))); EXPECT(r == ~0u);
  asm("set.ge.f32.f64 %0, %1, %2;" : "=f"(f) : "d"(D(2)), "d"(D(1))); EXPECT(f == 1);
  double chosen;
  asm("slct.f64.f32 %0, 1.5, 2.5, %1;" : "=d"(chosen) : "f"(F(1))); EXPECT(chosen == 1.5);
  asm("slct.ftz.f32.f32 %0, %1, %2, %3;" : "=f"(f) : "f"(F(1)), "f"(F(2)), "f"(F(-0x1p-130))); EXPECT(f == 1);

  // 0x3c00 is the half 1, and 0x3f80 the bfloat16 1.
  asm("sub.f16x2 %0, %1, %2;" : "=r"(r) : "r"(R(0x64056401)), "r"(R(0x64006400))); EXPECT(r == 0x45003c00);
  asm("add.f16 %0, %1, %2;" : "=h"(h) : "h"(H(0x6800)), "h"(H(0x3c00))); EXPECT(h == 0x6800);
  asm("mul.ftz.f16 %0, %1, %2;" : "=h"(h) : "h"(H(0x0400)), "h"(H(0x3800))); EXPECT(h == 0);
  asm("fma.rn.relu.f16x2 %0, %1, %2, %3;" : "=r"(r) : "r"(R(0x4000c000)), "r"(R(0x40004000)), "r"(R(0x3c003c00))); EXPECT(r == 0x45000000);
  asm("fma.rn.sat.f16 %0, %1, %2, %3;" : "=h"(h) : "h"(H(0x4000)), "h"(H(0x4000)), "h"(H(0))); EXPECT(h == 0x3c00);
  // The product is a tie, which the tiny addend breaks.
  asm("fma.rn.bf16 %0, %1, %2, %3;" : "=h"(h) : "h"(H(0x3f88)), "h"(H(0x3f88)), "h"(H(0x0080))); EXPECT(h == 0x3f91);
  asm("fma.rn.bf16x2 %0, %1, %2, %3;" : "=r"(r) : "r"(R(0x40003f80)), "r"(R(0x40404040)), "r"(R(0x3f803f80))); EXPECT(r == 0x40e04080);
  asm("neg.bf16x2 %0, %1;" : "=r"(r) : "r"(R(0x3f80bf80))); EXPECT(r == 0xbf803f80);
  asm("abs.f16x2 %0, %1;" : "=r"(r) : "r"(R(0xbc003c00))); EXPECT(r == 0x3c003c00);
  asm("max.f16x2 %0, %1, %2;" : "=r"(r) : "r"(R(0x7e003c00)), "r"(R(0xbc004000))); EXPECT(r == 0xbc004000);
  asm("ex2.approx.f16x2 %0, %1;" : "=r"(r) : "r"(R(0x40000000))); EXPECT(r == 0x44003c00);
  asm("set.lt.f16x2.f16x2 %0, %1, %2;" : "=r"(r) : "r"(R(0x3c004000)), "r"(R(0x40003c00))); EXPECT(r == 0x3c000000);
  asm("set.gt.u32.f16x2 %0, %1, %2;" : "=r"(r) : "r"(R(0x3c004000)), "r"(R(0x40003c00))); EXPECT(r == 0xffff);
  asm("{ .reg .pred p, q; setp.gt.f16x2 p|q, %1, %2; selp.u32 %0, 1, 0, p; @q mov.u32 %0, 2; }" : "=r"(r) : "r"(R(0x3c004000)), "r"(R(0x40003c00)));
  EXPECT(r == 1);
}

__global__ void conversions() {
  uint16_t h;
  uint32_t r;
  uint64_t l;
  float f;
  double d;
  asm("cvt.rni.s32.f32 %0, %1;" : "=r"(r) : "f"(F(2.5))); EXPECT(r == 2);
  asm("cvt.rmi.s32.f64 %0, %1;" : "=r"(r) : "d"(D(-2.5))); EXPECT(r == uint32_t(-3));
  asm("cvt.rpi.ftz.s32.f32 %0, %1;" : "=r"(r) : "f"(F(0x1p-130))); EXPECT(r == 0);
  asm("cvt.rni.u8.f32.sat %0, %1;" : "=r"(r) : "f"(F(300))); EXPECT(r == 255);
  asm("cvt.rzi.s8.f32 %0, %1;" : "=r"(r) : "f"(F(-300))); EXPECT(r == uint32_t(-128));
  asm("cvt.rzi.u64.f32 %0, %1;" : "=l"(l) : "f"(F(-1))); EXPECT(l == 0);
  asm("cvt.rzi.s32.f32 %0, %1;" : "=r"(r) : "f"(F(NAN))); EXPECT(r == 0);
  asm("cvt.rzi.s32.f16 %0, %1;" : "=r"(r) : "h"(H(0xc100))); EXPECT(r == uint32_t(-2));
  asm("cvt.rn.f32.u32 %0, %1;" : "=f"(f) : "r"(R(0xffffffff))); EXPECT(f == 0x1p32);
  asm("cvt.rz.f32.u32 %0, %1;" : "=f"(f) : "r"(R(0xffffffff))); EXPECT(f == 0x1p32 - 256);
  asm("cvt.rp.f64.s64 %0, %1;" : "=d"(d) : "l"(L((1ll << 53) + 1))); EXPECT(d == 0x1p53 + 2);
  asm("cvt.rn.f16.s32 %0, %1;" : "=h"(h) : "r"(R(2049))); EXPECT(h == 0x6800);
  asm("cvt.rm.f16.s32 %0, %1;" : "=h"(h) : "r"(R(-2049))); EXPECT(h == 0xe801);
  asm("cvt.rz.f16.s32 %0, %1;" : "=h"(h) : "r"(R(100000))); EXPECT(h == 0x7bff);
  asm("cvt.rn.f32.u8 %0, %1;" : "=f"(f) : "r"(R(0x1ff))); EXPECT(f == 255);
  asm("cvt.rni.f32.f32 %0, %1;" : "=f"(f) : "f"(F(3.5))); EXPECT(f == 4);
  asm("cvt.sat.f32.f32 %0, %1;" : "=f"(f) : "f"(F(-3))); EXPECT(f == 0);
  asm("cvt.f32.f16 %0, %1;" : "=f"(f) : "h"(H(0x0001))); EXPECT(f == 0x1p-24);
  asm("cvt.f64.f32 %0, %1;" : "=d"(d) : "f"(F(0.5))); EXPECT(d == 0.5);
  asm("cvt.rz.f32.f64 %0, %1;" : "=f"(f) : "d"(D(1 - 0x1p-40))); EXPECT(f == 1 - 0x1p-24);
  asm("cvt.rn.f16.f64 %0, %1;" : "=h"(h) : "d"(D(1 + 0x1p-11 + 0x1p-40))); EXPECT(h == 0x3c01);
  asm("cvt.rn.ftz.f16.f32 %0, %1;" : "=h"(h) : "f"(F(0x1p-24))); EXPECT(h == 1);
  asm("cvt.rn.satfinite.f16.f32 %0, %1;" : "=h"(h) : "f"(F(-1e9))); EXPECT(h == 0xfbff);
  asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(h) : "f"(F(1 + 0x3p-8))); EXPECT(h == 0x3f82);
  asm("cvt.rn.relu.f16x2.f32 %0, %1, %2;" : "=r"(r) : "f"(F(2)), "f"(F(-2))); EXPECT(r == 0x40000000);
  asm("cvt.rz.bf16x2.f32 %0, %1, %2;" : "=r"(r) : "f"(F(-1)), "f"(F(1.999))); EXPECT(r == 0xbf803fff);
  asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(r) : "f"(F(1 + 0x1p-11))); EXPECT(r == 0x3f802000);
}

int main() {
  arithmetic<<<1, 1>>>();
  conversions<<<1, 1>>>();
  return verdict();
}
