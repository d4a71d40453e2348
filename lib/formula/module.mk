core_sources += \
	lib/formula/evaluate.c \
	lib/formula/evaluate.h \
	lib/formula/operations.c \
	lib/formula/operations.h \
	lib/formula/parse.c \
	lib/formula/parse.h \
	lib/formula/tokens.c \
	lib/formula/tokens.h
