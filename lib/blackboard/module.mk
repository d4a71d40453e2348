core_sources += \
	lib/blackboard/blackboard.c \
	lib/blackboard/board.c \
	lib/blackboard/board.h \
	lib/blackboard/parents.c \
	lib/blackboard/value.h
