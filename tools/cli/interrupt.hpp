// Lets a command tidy up its files before Ctrl-C ends it.
#pragma once

namespace throng::cli {

/// From here on, Ctrl-C, a hang-up, a closed pipe and the like are only noted.
void defer_interrupts();
bool interrupted();
/// Whether that was by a reader such as `head`, which has had enough. It needs no message.
bool has_lost_reader();
/// Ends the process by the signal that was noted, if any, so that a shell sees the cause.
void end_if_interrupted();

}  // namespace throng::cli
