// Lets a command tidy up its files before Ctrl-C ends it.
#pragma once

namespace throng::cli {

/// From here on, the first SIGINT or SIGTERM is only noted.
void defer_interrupts();
bool interrupted();
/// Ends the process by the signal that was noted, if any, so that a shell sees the cause.
void end_if_interrupted();

}  // namespace throng::cli
