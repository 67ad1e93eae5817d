#include "gl/RedundantCalls.h"

#include "gl/UniformBlocks.h"
#include <gnomon/gl/Driver.h>

#include <array>
#include <utility>

namespace gnomon {

void DropRedundantCalls()
{
    static const auto kUseProgram = __glewUseProgram;
    static const auto kBindBufferBase = __glewBindBufferBase;
    static const auto kDeleteBuffers = __glewDeleteBuffers;
    thread_local GLuint programInUse = 0;
    thread_local std::array<GLuint, 2> boundBlocks{};
    programInUse = static_cast<GLuint>(DriverLimit(GL_CURRENT_PROGRAM));
    boundBlocks = {};

    __glewUseProgram = [](GLuint program) {
        if (std::exchange(programInUse, program) != program) {
            kUseProgram(program);
        }
    };
    __glewBindBufferBase = [](GLenum target, GLuint binding, GLuint buffer) {
        const bool isOurs =
            target == GL_UNIFORM_BUFFER && (binding == kMaterialBinding || binding == kTechniqueBinding);
        if (!isOurs || std::exchange(boundBlocks.at(binding - kMaterialBinding), buffer) != buffer) {
            kBindBufferBase(target, binding, buffer);
        }
    };
    __glewDeleteBuffers = [](GLsizei count, const GLuint* buffers) { // a new buffer may get a deleted one's number
        boundBlocks = {};
        kDeleteBuffers(count, buffers);
    };
}

} // namespace gnomon
