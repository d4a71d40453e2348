core_sources += \
	lib/link/arguments.c \
	lib/link/consideration.c \
	lib/link/curve.c \
	lib/link/fingerprint.c \
	lib/link/fingerprint.h \
	lib/link/formula.c \
	lib/link/formula.h \
	lib/link/input.c \
	lib/link/link.c \
	lib/link/link.h \
	lib/link/linker.c \
	lib/link/linker.h \
	lib/link/named_input.c \
	lib/link/names.c \
	lib/link/nesting.c \
	lib/link/numbers.c \
	lib/link/option.c \
	lib/link/order.c \
	lib/link/profile.c \
	lib/link/tree.c
