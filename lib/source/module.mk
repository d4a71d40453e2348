core_sources += \
	lib/source/arguments.c \
	lib/source/builder.h \
	lib/source/definitions.c \
	lib/source/draft.c \
	lib/source/draft.h \
	lib/source/finish.c \
	lib/source/finish_curve.c \
	lib/source/forms.c \
	lib/source/includes.c \
	lib/source/includes.h \
	lib/source/nesting.c \
	lib/source/nodes.c \
	lib/source/path.c \
	lib/source/path.h \
	lib/source/reader.h \
	lib/source/setting.c \
	lib/source/settings.c \
	lib/source/source.c \
	lib/source/source.h \
	lib/source/spelling.c \
	lib/source/spelling.h
