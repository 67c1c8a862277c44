#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Throng
{
    /// <summary>
    /// Native memory for what the arguments of one call point to. Copies in it need no pinning,
    /// however deeply they nest, and make no garbage.
    /// </summary>
    internal unsafe ref partial struct Arena
    {
        // Each block starts with the address of the one before. 8 bytes align every item.
        private const int HeaderSize = 8;
        private IntPtr lastBlock;

        /// <summary>Never null, since to the library null can mean more than empty.</summary>
        public T* Allocate<T>(int count) where T : unmanaged
        {
            IntPtr block = Marshal.AllocHGlobal(checked(HeaderSize + count * sizeof(T)));
            *(IntPtr*)block = lastBlock;
            lastBlock = block;
            return (T*)(block + HeaderSize);
        }

        public T* Hold<T>(T value) where T : unmanaged
        {
            T* place = Allocate<T>(1);
            *place = value;
            return place;
        }

        public T* Copy<T>(ReadOnlySpan<T> values) where T : unmanaged
        {
            T* items = Allocate<T>(values.Length);
            values.CopyTo(new Span<T>(items, values.Length));
            return items;
        }

        public byte* Text(string? text, string name)
        {
            if (text == null) return null;
            if (text.Contains('\0')) throw new ArgumentException("It has a null character.", name);
            int length = Encoding.UTF8.GetByteCount(text);
            byte* bytes = Allocate<byte>(length + 1);
            Encoding.UTF8.GetBytes(text, new Span<byte>(bytes, length));
            bytes[length] = 0;
            return bytes;
        }

        public void Dispose()
        {
            while (lastBlock != IntPtr.Zero)
            {
                IntPtr block = lastBlock;
                lastBlock = *(IntPtr*)block;
                Marshal.FreeHGlobal(block);
            }
        }
    }
}
