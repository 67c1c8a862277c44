#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Throng
{
    /// <summary>Reads text that ends in a 0.</summary>
    internal static unsafe class Utf8
    {
        public static string Read(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

        public static string Read(byte[] text)
        {
            fixed (byte* first = text) return Read(first);
        }
    }
}
