// Stirs every bit of some values into a pixel's colour.
uint stirred = 0u;

void stir(uint value) {
    stirred = (stirred ^ value) * 0x9e3779b1u;
    stirred ^= stirred >> 15;
}

void stir(float value) { stir(floatBitsToUint(value)); }
void stir(vec4 values) { for (int i = 0; i < 4; i++) stir(values[i]); }
void stir(uvec4 values) { for (int i = 0; i < 4; i++) stir(values[i]); }

vec4 stirredColor() { return vec4(unpackUnorm4x8(stirred).rgb, 1.0); }
