// PTX's integer instructions, against results worked out from the PTX ISA.
#include "expect.cuh"

// An operand for each constraint.
#define H(value) given<uint16_t>(value)
#define R(value) given<uint32_t>(value)
#define L(value) given<uint64_t>(value)

__global__ void arithmetic() {
  uint16_t h;
  uint32_t r;
  uint64_t l;
  asm("add.u16 %0, %1, %2;" : "=h"(h) : "h"(H(0xffff)), "h"(H(2))); EXPECT(h == 1);
  asm("add.sat.s32 %0, %1, %2;" : "=r"(r) : "r"(R(0x7fffffff)), "r"(R(2))); EXPECT(r == 0x7fffffff);
  asm("sub.sat.s32 %0, %1, %2;" : "=r"(r) : "r"(R(-0x7fffffff)), "r"(R(5))); EXPECT(r == 0x80000000);
  asm("sub.sat.s32 %0, %1, %2;" : "=r"(r) : "r"(R(0)), "r"(R(0x80000000))); EXPECT(r == 0x7fffffff);
  asm("sub.s64 %0, %1, %2;" : "=l"(l) : "l"(L(1)), "l"(L(2))); EXPECT(l == ~0ull);
  asm("mul.lo.u16 %0, %1, %2;" : "=h"(h) : "h"(H(0xffff)), "h"(H(0xffff))); EXPECT(h == 1);
  asm("mul.hi.s16 %0, %1, %2;" : "=h"(h) : "h"(H(-2)), "h"(H(3))); EXPECT(h == 0xffff);
  asm("mul.hi.u32 %0, %1, %2;" : "=r"(r) : "r"(R(-2)), "r"(R(3))); EXPECT(r == 2);
  asm("mul.hi.s32 %0, %1, %2;" : "=r"(r) : "r"(R(-2)), "r"(R(3))); EXPECT(r == ~0u);
  asm("mul.hi.u64 %0, %1, %2;" : "=l"(l) : "l"(L(-1)), "l"(L(-1))); EXPECT(l == ~1ull);
  asm("mul.hi.s64 %0, %1, %2;" : "=l"(l) : "l"(L(1ull << 63)), "l"(L(2))); EXPECT(l == ~0ull);
  asm("mul.wide.s32 %0, %1, %2;" : "=l"(l) : "r"(R(-2)), "r"(R(3))); EXPECT(l == uint64_t(-6));
  asm("mul.wide.u16 %0, %1, %2;" : "=r"(r) : "h"(H(0xffff)), "h"(H(2))); EXPECT(r == 0x1fffe);
  asm("mad.wide.u32 %0, %1, %2, %3;" : "=l"(l) : "r"(R(-1)), "r"(R(2)), "l"(L(3))); EXPECT(l == 0x200000001);
  asm("mad.lo.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(R(-3)), "r"(R(4)), "r"(R(20))); EXPECT(r == 8);
  asm("mad.hi.sat.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(R(0x40000000)), "r"(R(8)), "r"(R(0x7fffffff))); EXPECT(r == 0x7fffffff);
  asm("mul24.lo.s32 %0, %1, %2;" : "=r"(r) : "r"(R(0x7fffffff)), "r"(R(5))); EXPECT(r == uint32_t(-5));
  asm("mul24.hi.u32 %0, %1, %2;" : "=r"(r) : "r"(R(0xff800000)), "r"(R(0x20000))); EXPECT(r == 0x1000000);
  asm("mad24.lo.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(R(0x1000002)), "r"(R(3)), "r"(R(1))); EXPECT(r == 7);
  asm("sad.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(R(-3)), "r"(R(4)), "r"(R(10))); EXPECT(r == 17);
  asm("sad.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(R(-3)), "r"(R(4)), "r"(R(10))); EXPECT(r == 3);
  asm("div.s32 %0, %1, %2;" : "=r"(r) : "r"(R(-7)), "r"(R(2))); EXPECT(r == uint32_t(-3));
  asm("div.s32 %0, %1, %2;" : "=r"(r) : "r"(R(0x80000000)), "r"(R(-1))); EXPECT(r == 0x80000000);
  asm("rem.u64 %0, %1, %2;" : "=l"(l) : "l"(L(-1)), "l"(L(10))); EXPECT(l == 5);
  asm("abs.s16 %0, %1;" : "=h"(h) : "h"(H(-5))); EXPECT(h == 5);
  asm("neg.s64 %0, %1;" : "=l"(l) : "l"(L(5))); EXPECT(l == uint64_t(-5));
  asm("min.s32 %0, %1, %2;" : "=r"(r) : "r"(R(-1)), "r"(R(1))); EXPECT(r == ~0u);
  asm("min.u32 %0, %1, %2;" : "=r"(r) : "r"(R(-1)), "r"(R(1))); EXPECT(r == 1);
  asm("max.s32.relu %0, %1, %2;" : "=r"(r) : "r"(R(-1)), "r"(R(-4))); EXPECT(r == 0);
  asm("dp4a.s32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(R(0xff01)), "r"(R(0xff02)), "r"(R(300))); EXPECT(r == 47);
  asm("dp2a.hi.s32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(R(0xffff0002)), "r"(R(0x03fe0000)), "r"(R(0))); EXPECT(r == uint32_t(-7));
  asm("vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(R(0x01ff0005)), "r"(R(0x03000001)), "r"(R(10))); EXPECT(r == 271);
  asm("vadd2.s32.s32.s32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(R(0x7fff8000)), "r"(R(0x0001ffff)), "r"(R(0))); EXPECT(r == 0x7fff8000);
  asm("vavrg4.u32.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(R(0xff0102)), "r"(R(0xff0202)), "r"(R(0))); EXPECT(r == 0xff0202);
  asm("vmin.s32.s32.s32.max %0, %1, %2, %3;" : "=r"(r) : "r"(R(-5)), "r"(R(3)), "r"(R(-2))); EXPECT(r == uint32_t(-2));
  asm("vshr.u32.u32.u32.clamp.add %0, %1, %2, %3;" : "=r"(r) : "r"(R(-1)), "r"(R(40)), "r"(R(7))); EXPECT(r == 7);
  asm("vshl.u32.u32.u32.wrap.add %0, %1, %2, %3;" : "=r"(r) : "r"(R(1)), "r"(R(33)), "r"(R(7))); EXPECT(r == 9);
  asm("cvt.s32.s8 %0, %1;" : "=r"(r) : "r"(R(0x180))); EXPECT(r == uint32_t(-128));
  asm("cvt.u64.u32 %0, %1;" : "=l"(l) : "r"(R(-1))); EXPECT(l == 0xffffffff);
  asm("cvt.s64.s32 %0, %1;" : "=l"(l) : "r"(R(-1))); EXPECT(l == ~0ull);
  asm("cvt.sat.u8.s32 %0, %1;" : "=r"(r) : "r"(R(-4))); EXPECT(r == 0);
  asm("cvt.sat.s16.u32 %0, %1;" : "=h"(h) : "r"(R(70000))); EXPECT(h == 0x7fff);
  asm("set.lt.u32.s32 %0, %1, %2;" : "=r"(r) : "r"(R(-1)), "r"(R(0))); EXPECT(r == ~0u);
  asm("set.hi.f32.u32 %0, %1, %2;" : "=r"(r) : "r"(R(-1)), "r"(R(0))); EXPECT(r == 0x3f800000);
  asm("set.eq.u32.b64 %0, %1, %2;" : "=r"(r) : "l"(L(1)), "l"(L(2))); EXPECT(r == 0);
  asm("slct.u32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(R(1)), "r"(R(2)), "r"(R(-1))); EXPECT(r == 2);
}

__global__ void bits() {
  uint16_t h;
  uint32_t r;
  uint64_t l;
  asm("and.b16 %0, %1, %2;" : "=h"(h) : "h"(H(6)), "h"(H(3))); EXPECT(h == 2);
  asm("or.b64 %0, %1, %2;" : "=l"(l) : "l"(L(1ull << 40)), "l"(L(1))); EXPECT(l == 0x10000000001);
  asm("xor.b32 %0, %1, %2;" : "=r"(r) : "r"(R(6)), "r"(R(3))); EXPECT(r == 5);
  asm("not.b16 %0, %1;" : "=h"(h) : "h"(H(1))); EXPECT(h == 0xfffe);
  asm("cnot.b32 %0, %1;" : "=r"(r) : "r"(R(7))); EXPECT(r == 0);
  asm("shl.b32 %0, %1, %2;" : "=r"(r) : "r"(R(1)), "r"(R(32))); EXPECT(r == 0);
  asm("shl.b64 %0, %1, %2;" : "=l"(l) : "l"(L(1)), "r"(R(63))); EXPECT(l == 1ull << 63);
  asm("shr.s32 %0, %1, %2;" : "=r"(r) : "r"(R(-8)), "r"(R(99))); EXPECT(r == ~0u);
  asm("shr.b16 %0, %1, %2;" : "=h"(h) : "h"(H(0x8000)), "r"(R(15))); EXPECT(h == 1);
  asm("shr.u64 %0, %1, %2;" : "=l"(l) : "l"(L(-1)), "r"(R(64))); EXPECT(l == 0);
  asm("shf.l.wrap.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(R(0xf0000000)), "r"(R(1)), "r"(R(36))); EXPECT(r == 0x1f);
  asm("shf.l.clamp.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(R(5)), "r"(R(6)), "r"(R(36))); EXPECT(r == 5);
  asm("shf.r.clamp.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(R(5)), "r"(R(6)), "r"(R(36))); EXPECT(r == 6);
  asm("shf.r.wrap.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(R(0x10)), "r"(R(1)), "r"(R(4))); EXPECT(r == 0x10000001);
  asm("bmsk.clamp.b32 %0, %1, %2;" : "=r"(r) : "r"(R(28)), "r"(R(8))); EXPECT(r == 0xf0000000);
  asm("szext.wrap.s32 %0, %1, %2;" : "=r"(r) : "r"(R(0xf8)), "r"(R(4))); EXPECT(r == uint32_t(-8));
  asm("szext.clamp.u32 %0, %1, %2;" : "=r"(r) : "r"(R(-1)), "r"(R(40))); EXPECT(r == ~0u);
  asm("bfe.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(R(0xf0)), "r"(R(4)), "r"(R(4))); EXPECT(r == ~0u);
  asm("bfe.u64 %0, %1, %2, %3;" : "=l"(l) : "l"(L(0xabull << 40)), "r"(R(44)), "r"(R(8))); EXPECT(l == 0xa);
  asm("bfi.b32 %0, %1, %2, %3, %4;" : "=r"(r) : "r"(R(0xf)), "r"(R(0)), "r"(R(30)), "r"(R(4))); EXPECT(r == 0xc0000000);
  asm("popc.b64 %0, %1;" : "=r"(r) : "l"(L(-1))); EXPECT(r == 64);
  asm("clz.b32 %0, %1;" : "=r"(r) : "r"(R(0))); EXPECT(r == 32);
  asm("clz.b64 %0, %1;" : "=r"(r) : "l"(L(1))); EXPECT(r == 63);
  asm("brev.b32 %0, %1;" : "=r"(r) : "r"(R(1))); EXPECT(r == 0x80000000);
  asm("bfind.s32 %0, %1;" : "=r"(r) : "r"(R(-5))); EXPECT(r == 2);
  asm("bfind.u64 %0, %1;" : "=r"(r) : "l"(L(0))); EXPECT(r == ~0u);
  asm("bfind.shiftamt.u32 %0, %1;" : "=r"(r) : "r"(R(1))); EXPECT(r == 31);
  asm("fns.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(R(0xaaaaaaaa)), "r"(R(3)), "r"(R(1))); EXPECT(r == 3);
  asm("fns.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(R(0xaaaaaaaa)), "r"(R(2)), "r"(R(-1))); EXPECT(r == 1);
  asm("fns.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(R(0xaaaaaaaa)), "r"(R(2)), "r"(R(0))); EXPECT(r == ~0u);
  asm("prmt.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(R(0x83020100)), "r"(R(0x07060504)), "r"(R(0xb470))); EXPECT(r == 0xff040700);
  asm("prmt.b32.f4e %0, %1, %2, %3;" : "=r"(r) : "r"(R(0x03020100)), "r"(R(0x07060504)), "r"(R(1))); EXPECT(r == 0x04030201);
  asm("prmt.b32.b4e %0, %1, %2, %3;" : "=r"(r) : "r"(R(0x03020100)), "r"(R(0x07060504)), "r"(R(1))); EXPECT(r == 0x06070001);
  asm("prmt.b32.ecl %0, %1, %2, %3;" : "=r"(r) : "r"(R(0x03020100)), "r"(R(0)), "r"(R(2))); EXPECT(r == 0x03020202);
  asm("prmt.b32.ecr %0, %1, %2, %3;" : "=r"(r) : "r"(R(0x03020100)), "r"(R(0)), "r"(R(2))); EXPECT(r == 0x02020100);
  asm("prmt.b32.rc16 %0, %1, %2, %3;" : "=r"(r) : "r"(R(0x03020100)), "r"(R(0)), "r"(R(1))); EXPECT(r == 0x03020302);
  asm("lop3.b32 %0, %1, %2, %3, (0xf0 & 0xcc) | 0xaa;" : "=r"(r) : "r"(R(12)), "r"(R(10)), "r"(R(1))); EXPECT(r == 9);
}

// A carry goes from statement to statement, through macros and through functions, and is each thread's own.
#define ADD_FIRST(sum, term) asm volatile("add.cc.u64 %0, %0, %1;" : "+l"(sum) : "l"(term));
#define ADD_NEXT(sum, term) asm volatile("addc.cc.u64 %0, %0, %1;" : "+l"(sum) : "l"(term));
__device__ __forceinline__ uint32_t last_carry() {
  uint32_t carry;
  asm volatile("addc.u32 %0, 0, 0;" : "=r"(carry));
  return carry;
}

__global__ void carries() {
  const uint32_t odd = (threadIdx.x + threadIdx.y) % 2;
  uint64_t words[2] = {L(-1), L(-1)}, *next = words;
  ADD_FIRST(*next++, L(odd))
  __syncthreads();
  ADD_NEXT(*next++, L(0))
  EXPECT(last_carry() == odd && words[1] == uint64_t(odd) - 1 && next == words + 2);

  uint32_t low, high, borrow;
  asm("sub.cc.u32 %0, 0, %3; subc.cc.u32 %1, 0, 0; subc.u32 %2, 0, 0;" : "=r"(low), "=r"(high), "=r"(borrow) : "r"(odd));
  EXPECT(low == -odd && high == -odd && borrow == -odd);
  // As ptxas has it, an addition after a subtraction takes 1 if nothing was borrowed.
  asm("sub.cc.u32 %0, 0, %2; addc.u32 %1, 0, 0;" : "=r"(low), "=r"(high) : "r"(odd));
  EXPECT(high == !odd);

  const uint32_t factor = R(0xfedcba98 + threadIdx.x);
  const uint64_t addend = L(0x0123456789abcdef);
  asm("mov.b64 {%0, %1}, %3; mad.lo.cc.u32 %0, %2, %2, %0; madc.hi.u32 %1, %2, %2, %1;" : "=&r"(low), "=&r"(high) : "r"(factor), "l"(addend));
  EXPECT((uint64_t(high) << 32 | low) == uint64_t(factor) * factor + addend);
}

__global__ void statements() {
  // Operands pass by their bits, and all are read before any is written.
  float real;
  asm("and.b32 %0, %1, 0x7fffffff;" : "=f"(real) : "f"(given(-2.5f))); EXPECT(real == 2.5f);
  uint32_t first = R(1), second = R(2), count = 0;
  asm("mov.b32 %0, %2; mov.b32 %1, %3;" : "=&r"(first), "=&r"(second) : "r"(second), "r"(first)); EXPECT(first == 2 && second == 1);
  asm("add.u32 %0, %1, %1;" : "=r"(first) : "r"(++count)); EXPECT(first == 2 && count == 1);
  asm("mov.u32 %0, 5;" : "=r"(first) : "r"(++count)); EXPECT(first == 5 && count == 2);
  asm("add.u32 %0, %1, %2;" : "=r"(second) : "r"(first), "n"(-2)); EXPECT(second == 3);
  asm("add.u32 %1, %1, 1; mov.u32 %0, %1;" : "=r"(second) : "r"(first + 1)); EXPECT(second == 7);

  uint16_t quarter;
  uint64_t joined;
  asm("mov.b64 {_, _, %0, _}, %1;" : "=h"(quarter) : "l"(L(0x0004000300020001))); EXPECT(quarter == 3);
  asm("mov.b64 %0, {%1, %2};" : "=l"(joined) : "r"(given(-1)), "r"(threadIdx.x)); EXPECT(joined == 0xffffffff);
  asm("mov.u32 %0, %%ntid.x;" : "=r"(first)); EXPECT(first == 1);

  // Blocks hide registers, and predicates and branches choose.
  asm(R"({ .reg .u32 t<2>; .reg .pred p, q;
           mov.u32 t0, 0; mov.u32 t1, %1;
           { .reg .u32 t0; mov.u32 t0, 99; }
         AGAIN%=:
           add.u32 t0, t0, t1;  // the sum; of 4 down to 1
           sub.u32 t1, t1, 1;
           setp.ne.u32 p|q, t1, 0;
           @p bra AGAIN%=;
           @!q mov.u32 t0, 0;
           not.pred p, p; and.pred p, p, q; setp.lt.and.s32 p, -1, 0, p;
           selp.u32 %0, t0, 77, p; })" : "=r"(first) : "r"(R(4)));
  EXPECT(first == 10);
  asm("{ .reg .pred p; setp.ne.b32 p, %1, 0; @p mov.b32 %0, 1; }" : "+r"(first) : "r"(R(0))); EXPECT(first == 10);
}

int main() {
  arithmetic<<<1, 1>>>();
  bits<<<1, 1>>>();
  carries<<<2, dim3(35, 3)>>>();
  statements<<<1, 1>>>();
  return verdict();
}
