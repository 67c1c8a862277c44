#nullable enable
using System;

namespace Throng
{
    /// <summary>The library has refused a call. The message says why.</summary>
    public sealed class ThrongException : Exception
    {
        internal ThrongException(ErrorCode code, string message) : base(message) => Code = code;

        /// <summary>The kind of failure.</summary>
        public ErrorCode Code { get; }
    }

    internal static unsafe class Errors
    {
        public static void Check(ErrorCode code)
        {
            if (code == ErrorCode.Ok) return;
            throw new ThrongException(code, Utf8.Read(Native.throng_last_error()));
        }

        /// <summary>A short buffer is no error: the caller learns of it from the count.</summary>
        public static void CheckList(ErrorCode code)
        {
            if (code != ErrorCode.ShortBuffer) Check(code);
        }
    }
}
