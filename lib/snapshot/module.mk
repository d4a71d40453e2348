core_sources += \
	lib/snapshot/bind.c \
	lib/snapshot/checksum.c \
	lib/snapshot/dropped.c \
	lib/snapshot/format.h \
	lib/snapshot/read.c \
	lib/snapshot/read_agent.c \
	lib/snapshot/read_instance.c \
	lib/snapshot/restore.c \
	lib/snapshot/restorer.h \
	lib/snapshot/save.c
