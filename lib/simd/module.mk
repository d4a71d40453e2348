core_sources += \
	lib/simd/avx2.c \
	lib/simd/avx512.c \
	lib/simd/bank.c \
	lib/simd/bank.h \
	lib/simd/formula_steps.h \
	lib/simd/kernels.c \
	lib/simd/kernels.h \
	lib/simd/lanes.h \
	lib/simd/lanes_curves.h \
	lib/simd/lanes_formulas.h \
	lib/simd/lanes_kernels.h \
	lib/simd/lanes_math.h \
	lib/simd/lanes_respond.h \
	lib/simd/lanes_scores.h \
	lib/simd/neon.c \
	lib/simd/plain.c \
	lib/simd/simd128.c \
	lib/simd/sse2.c \
	lib/simd/x86.c \
	lib/simd/x86.h
