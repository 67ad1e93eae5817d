#pragma once

namespace gnomon {

// A setter has to call glUseProgram, and a draw glBindBufferBase, since other code may have bound something else. In a
// scene of many objects, those calls take a fifth of the processor's time. All calls go through GLEW's pointers, so
// this puts functions there that drop the ones which change nothing. Call it for each new context. A Debug build does
// without, so that stepping and captures show just what the code says.
void DropRedundantCalls();

} // namespace gnomon
