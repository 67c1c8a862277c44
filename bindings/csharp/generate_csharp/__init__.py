"""Writes the repetitive part of the C# binding from throng.h."""
