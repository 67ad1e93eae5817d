// The incoming stage gets another name, so that after_incoming.glsl can stand between it and its callers.
#define IncomingLight LessonIncomingLight
