// Comparisons for the instruction sets whose masks are vectors.
#pragma once

typedef vi mask;

INLINE mask less(vf a, vf b) { return a < b; }
INLINE mask less_equal(vf a, vf b) { return a <= b; }
INLINE mask equal(vf a, vf b) { return a == b; }
INLINE mask either_nan(vf a, vf b) { return ~(equal(a, a) & equal(b, b)); }
INLINE mask int_less(vf a, vf b) { return (vi)a < (vi)b; }
INLINE mask int_equal(vf a, vf b) { return (vi)a == (vi)b; }
INLINE vf truth(mask m) { return (vf)m; }
