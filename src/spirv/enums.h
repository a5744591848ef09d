// The numbers that the SPIR-V specification gives to the names that limn uses.
// Written by scripts/generate-spirv.py. Do not edit.
// clang-format off
#pragma once

#include <stdbool.h>

typedef enum SpvHeader {
    SpvMagicNumber = 119734787,
    SpvOpCodeMask = 65535,
    SpvWordCountShift = 16,
} SpvHeader;

typedef enum SpvExecutionMode {
    SpvExecutionModePixelCenterInteger = 6,
    SpvExecutionModeOriginUpperLeft = 7,
} SpvExecutionMode;

typedef enum SpvStorageClass {
    SpvStorageClassUniformConstant = 0,
    SpvStorageClassInput = 1,
    SpvStorageClassUniform = 2,
    SpvStorageClassOutput = 3,
    SpvStorageClassPrivate = 6,
    SpvStorageClassFunction = 7,
    SpvStorageClassStorageBuffer = 12,
} SpvStorageClass;

typedef enum SpvDim {
    SpvDim1D = 0,
    SpvDim2D = 1,
    SpvDim3D = 2,
    SpvDimCube = 3,
    SpvDimRect = 4,
} SpvDim;

typedef enum SpvImageOperands {
    SpvImageOperandsBiasMask = 1,
    SpvImageOperandsLodMask = 2,
    SpvImageOperandsGradMask = 4,
    SpvImageOperandsConstOffsetMask = 8,
    SpvImageOperandsOffsetMask = 16,
} SpvImageOperands;

typedef enum SpvDecoration {
    SpvDecorationBlock = 2,
    SpvDecorationBufferBlock = 3,
    SpvDecorationBuiltIn = 11,
    SpvDecorationLocation = 30,
} SpvDecoration;

typedef enum SpvBuiltIn {
    SpvBuiltInFragCoord = 15,
    SpvBuiltInFrontFacing = 17,
} SpvBuiltIn;

typedef enum SpvOp {
    SpvOpUndef = 1,
    SpvOpName = 5,
    SpvOpMemberName = 6,
    SpvOpLine = 8,
    SpvOpExtInstImport = 11,
    SpvOpExtInst = 12,
    SpvOpEntryPoint = 15,
    SpvOpExecutionMode = 16,
    SpvOpTypeVoid = 19,
    SpvOpTypeBool = 20,
    SpvOpTypeInt = 21,
    SpvOpTypeFloat = 22,
    SpvOpTypeVector = 23,
    SpvOpTypeMatrix = 24,
    SpvOpTypeImage = 25,
    SpvOpTypeSampler = 26,
    SpvOpTypeSampledImage = 27,
    SpvOpTypeArray = 28,
    SpvOpTypeRuntimeArray = 29,
    SpvOpTypeStruct = 30,
    SpvOpTypePointer = 32,
    SpvOpTypeFunction = 33,
    SpvOpConstantTrue = 41,
    SpvOpConstantFalse = 42,
    SpvOpConstant = 43,
    SpvOpConstantComposite = 44,
    SpvOpConstantNull = 46,
    SpvOpSpecConstantTrue = 48,
    SpvOpSpecConstantOp = 52,
    SpvOpFunction = 54,
    SpvOpFunctionParameter = 55,
    SpvOpFunctionEnd = 56,
    SpvOpFunctionCall = 57,
    SpvOpVariable = 59,
    SpvOpImageTexelPointer = 60,
    SpvOpLoad = 61,
    SpvOpStore = 62,
    SpvOpAccessChain = 65,
    SpvOpArrayLength = 68,
    SpvOpDecorate = 71,
    SpvOpVectorExtractDynamic = 77,
    SpvOpVectorInsertDynamic = 78,
    SpvOpVectorShuffle = 79,
    SpvOpCompositeConstruct = 80,
    SpvOpCompositeExtract = 81,
    SpvOpCompositeInsert = 82,
    SpvOpCopyObject = 83,
    SpvOpTranspose = 84,
    SpvOpImageSampleImplicitLod = 87,
    SpvOpImageSampleExplicitLod = 88,
    SpvOpImageSampleProjImplicitLod = 91,
    SpvOpImageSampleProjExplicitLod = 92,
    SpvOpImageFetch = 95,
    SpvOpImageGather = 96,
    SpvOpImage = 100,
    SpvOpImageQuerySizeLod = 103,
    SpvOpImageQueryLod = 105,
    SpvOpImageQueryLevels = 106,
    SpvOpConvertFToU = 109,
    SpvOpConvertFToS = 110,
    SpvOpConvertSToF = 111,
    SpvOpConvertUToF = 112,
    SpvOpUConvert = 113,
    SpvOpSConvert = 114,
    SpvOpFConvert = 115,
    SpvOpBitcast = 124,
    SpvOpSNegate = 126,
    SpvOpFNegate = 127,
    SpvOpIAdd = 128,
    SpvOpFAdd = 129,
    SpvOpISub = 130,
    SpvOpFSub = 131,
    SpvOpIMul = 132,
    SpvOpFMul = 133,
    SpvOpUDiv = 134,
    SpvOpSDiv = 135,
    SpvOpFDiv = 136,
    SpvOpUMod = 137,
    SpvOpSRem = 138,
    SpvOpSMod = 139,
    SpvOpFMod = 141,
    SpvOpVectorTimesScalar = 142,
    SpvOpMatrixTimesScalar = 143,
    SpvOpVectorTimesMatrix = 144,
    SpvOpMatrixTimesVector = 145,
    SpvOpMatrixTimesMatrix = 146,
    SpvOpOuterProduct = 147,
    SpvOpDot = 148,
    SpvOpIAddCarry = 149,
    SpvOpISubBorrow = 150,
    SpvOpUMulExtended = 151,
    SpvOpSMulExtended = 152,
    SpvOpAny = 154,
    SpvOpAll = 155,
    SpvOpIsNan = 156,
    SpvOpIsInf = 157,
    SpvOpLogicalEqual = 164,
    SpvOpLogicalNotEqual = 165,
    SpvOpLogicalOr = 166,
    SpvOpLogicalAnd = 167,
    SpvOpLogicalNot = 168,
    SpvOpSelect = 169,
    SpvOpIEqual = 170,
    SpvOpINotEqual = 171,
    SpvOpUGreaterThan = 172,
    SpvOpSGreaterThan = 173,
    SpvOpUGreaterThanEqual = 174,
    SpvOpSGreaterThanEqual = 175,
    SpvOpULessThan = 176,
    SpvOpSLessThan = 177,
    SpvOpULessThanEqual = 178,
    SpvOpSLessThanEqual = 179,
    SpvOpFOrdEqual = 180,
    SpvOpFUnordNotEqual = 183,
    SpvOpFOrdLessThan = 184,
    SpvOpFOrdGreaterThan = 186,
    SpvOpFOrdLessThanEqual = 188,
    SpvOpFOrdGreaterThanEqual = 190,
    SpvOpShiftRightLogical = 194,
    SpvOpShiftRightArithmetic = 195,
    SpvOpShiftLeftLogical = 196,
    SpvOpBitwiseOr = 197,
    SpvOpBitwiseXor = 198,
    SpvOpBitwiseAnd = 199,
    SpvOpNot = 200,
    SpvOpBitFieldInsert = 201,
    SpvOpBitFieldSExtract = 202,
    SpvOpBitFieldUExtract = 203,
    SpvOpBitReverse = 204,
    SpvOpBitCount = 205,
    SpvOpDPdx = 207,
    SpvOpDPdy = 208,
    SpvOpFwidth = 209,
    SpvOpDPdxFine = 210,
    SpvOpDPdyFine = 211,
    SpvOpFwidthFine = 212,
    SpvOpDPdxCoarse = 213,
    SpvOpDPdyCoarse = 214,
    SpvOpFwidthCoarse = 215,
    SpvOpControlBarrier = 224,
    SpvOpMemoryBarrier = 225,
    SpvOpAtomicLoad = 227,
    SpvOpAtomicXor = 242,
    SpvOpPhi = 245,
    SpvOpLoopMerge = 246,
    SpvOpSelectionMerge = 247,
    SpvOpLabel = 248,
    SpvOpBranch = 249,
    SpvOpBranchConditional = 250,
    SpvOpSwitch = 251,
    SpvOpKill = 252,
    SpvOpReturn = 253,
    SpvOpReturnValue = 254,
    SpvOpUnreachable = 255,
    SpvOpNoLine = 317,
    SpvOpGroupNonUniformElect = 333,
    SpvOpGroupNonUniformQuadSwap = 366,
    SpvOpCopyLogical = 400,
    SpvOpTerminateInvocation = 4416,
} SpvOp;

typedef enum GLSLstd450 {
    GLSLstd450Round = 1,
    GLSLstd450RoundEven = 2,
    GLSLstd450Trunc = 3,
    GLSLstd450FAbs = 4,
    GLSLstd450SAbs = 5,
    GLSLstd450FSign = 6,
    GLSLstd450SSign = 7,
    GLSLstd450Floor = 8,
    GLSLstd450Ceil = 9,
    GLSLstd450Fract = 10,
    GLSLstd450Radians = 11,
    GLSLstd450Degrees = 12,
    GLSLstd450Sin = 13,
    GLSLstd450Cos = 14,
    GLSLstd450Tan = 15,
    GLSLstd450Asin = 16,
    GLSLstd450Acos = 17,
    GLSLstd450Atan = 18,
    GLSLstd450Sinh = 19,
    GLSLstd450Cosh = 20,
    GLSLstd450Tanh = 21,
    GLSLstd450Asinh = 22,
    GLSLstd450Acosh = 23,
    GLSLstd450Atanh = 24,
    GLSLstd450Atan2 = 25,
    GLSLstd450Pow = 26,
    GLSLstd450Exp = 27,
    GLSLstd450Log = 28,
    GLSLstd450Exp2 = 29,
    GLSLstd450Log2 = 30,
    GLSLstd450Sqrt = 31,
    GLSLstd450InverseSqrt = 32,
    GLSLstd450Determinant = 33,
    GLSLstd450MatrixInverse = 34,
    GLSLstd450Modf = 35,
    GLSLstd450ModfStruct = 36,
    GLSLstd450FMin = 37,
    GLSLstd450UMin = 38,
    GLSLstd450SMin = 39,
    GLSLstd450FMax = 40,
    GLSLstd450UMax = 41,
    GLSLstd450SMax = 42,
    GLSLstd450FClamp = 43,
    GLSLstd450UClamp = 44,
    GLSLstd450SClamp = 45,
    GLSLstd450FMix = 46,
    GLSLstd450Step = 48,
    GLSLstd450SmoothStep = 49,
    GLSLstd450Fma = 50,
    GLSLstd450Frexp = 51,
    GLSLstd450FrexpStruct = 52,
    GLSLstd450Ldexp = 53,
    GLSLstd450PackSnorm4x8 = 54,
    GLSLstd450PackUnorm4x8 = 55,
    GLSLstd450PackSnorm2x16 = 56,
    GLSLstd450PackUnorm2x16 = 57,
    GLSLstd450PackHalf2x16 = 58,
    GLSLstd450UnpackSnorm2x16 = 60,
    GLSLstd450UnpackUnorm2x16 = 61,
    GLSLstd450UnpackHalf2x16 = 62,
    GLSLstd450UnpackSnorm4x8 = 63,
    GLSLstd450UnpackUnorm4x8 = 64,
    GLSLstd450Length = 66,
    GLSLstd450Distance = 67,
    GLSLstd450Cross = 68,
    GLSLstd450Normalize = 69,
    GLSLstd450FaceForward = 70,
    GLSLstd450Reflect = 71,
    GLSLstd450Refract = 72,
    GLSLstd450FindILsb = 73,
    GLSLstd450FindSMsb = 74,
    GLSLstd450FindUMsb = 75,
    GLSLstd450InterpolateAtCentroid = 76,
    GLSLstd450InterpolateAtSample = 77,
    GLSLstd450InterpolateAtOffset = 78,
    GLSLstd450NMin = 79,
    GLSLstd450NMax = 80,
    GLSLstd450NClamp = 81,
    GLSLstd450Count = 82,
} GLSLstd450;

static inline bool lm_has_result(SpvOp opcode) {
    switch ((unsigned)opcode) {
    case 1: case 7: case 11 ... 12: case 19 ... 38: case 41 ... 46: case 48 ... 52: case 54 ... 55:
    case 57: case 59 ... 61: case 65 ... 70: case 73: case 77 ... 84: case 86 ... 98:
    case 100 ... 107: case 109 ... 124: case 126 ... 152: case 154 ... 191: case 194 ... 205:
    case 207 ... 215: case 227: case 229 ... 242: case 245: case 248: case 259: case 261 ... 271:
    case 274 ... 279: case 282 ... 286: case 291 ... 296: case 299 ... 300: case 303 ... 316:
    case 318: case 320 ... 328: case 333 ... 366: case 400 ... 403: case 4421 ... 4422:
    case 4428 ... 4432: case 4447: case 4450 ... 4455: case 4472: case 4477: case 4479:
    case 5000 ... 5007: case 5011 ... 5012: case 5056: case 5252 ... 5255: case 5257 ... 5258:
    case 5265: case 5267 ... 5278: case 5281: case 5283: case 5296: case 5334: case 5341:
    case 5358 ... 5359: case 5361 ... 5362: case 5381: case 5391 ... 5396: case 5571 ... 5575:
    case 5577: case 5580: case 5585 ... 5598: case 5600 ... 5601: case 5609 ... 5611:
    case 5614 ... 5615: case 5631: case 5699 ... 5816: case 5818 ... 5819: case 5840 ... 5843:
    case 5846 ... 5882: case 5911 ... 5913: case 5923 ... 5934: case 5938: case 5946 ... 5947:
    case 5949: case 6016 ... 6032: case 6035: case 6086: case 6401 ... 6408:
        return true;
    default: return false;
    }
}

static inline bool lm_has_result_type(SpvOp opcode) {
    switch ((unsigned)opcode) {
    case 1: case 12: case 41 ... 46: case 48 ... 52: case 54 ... 55: case 57: case 59 ... 61:
    case 65 ... 70: case 77 ... 84: case 86 ... 98: case 100 ... 107: case 109 ... 124:
    case 126 ... 152: case 154 ... 191: case 194 ... 205: case 207 ... 215: case 227:
    case 229 ... 242: case 245: case 259: case 261 ... 271: case 274 ... 279: case 282 ... 286:
    case 291 ... 296: case 299 ... 300: case 303 ... 316: case 318: case 320 ... 321:
    case 323 ... 326: case 328: case 333 ... 366: case 400 ... 403: case 4421 ... 4422:
    case 4428 ... 4432: case 4447: case 4450 ... 4455: case 4477: case 4479: case 5000 ... 5007:
    case 5011 ... 5012: case 5056: case 5252 ... 5255: case 5257 ... 5258: case 5265:
    case 5267 ... 5278: case 5283: case 5296: case 5334: case 5359: case 5361 ... 5362: case 5381:
    case 5391 ... 5396: case 5571 ... 5575: case 5577: case 5580: case 5585 ... 5598:
    case 5600 ... 5601: case 5609 ... 5611: case 5614 ... 5615: case 5631: case 5699:
    case 5713 ... 5816: case 5818 ... 5819: case 5840 ... 5843: case 5846 ... 5882:
    case 5923 ... 5934: case 5938: case 5946 ... 5947: case 5949: case 6016 ... 6032: case 6035:
    case 6401 ... 6408:
        return true;
    default: return false;
    }
}
