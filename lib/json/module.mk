# Reading JSON needs only base_sources and cJSON. The deem command compiles these too.
document_sources = \
	lib/json/cursor.c \
	lib/json/document.c \
	lib/json/document.h \
	lib/json/encoding.c \
	lib/json/file.c \
	lib/json/file.h \
	lib/json/repeats.c \
	lib/json/scanner.h \
	lib/json/strict.c \
	lib/json/string.c \
	lib/json/structure.c \
	lib/json/value.c \
	lib/json/word.c

core_sources += $(document_sources)
