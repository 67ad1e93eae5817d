// The visibility stage gets another name, so that after_visibility.glsl can stand between it and its callers.
#define LightVisibility LessonVisibility
