core_sources += \
	lib/schema/inputs.c \
	lib/schema/keys.c \
	lib/schema/schema.h \
	lib/schema/tables.c \
	lib/schema/wording.c \
	lib/schema/wording.h
