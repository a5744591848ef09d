// The expression of Matt Keeter's Prospero Challenge, as a shader.
#pragma once

// Reads prospero.vm at `from`, and writes a shader at `path`. Its picture drifts with time, so that
// no frame is the same as the one before.
void translate_prospero(const char *from, const char *path);
