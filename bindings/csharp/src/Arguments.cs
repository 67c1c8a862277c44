#nullable enable
using System;

namespace Throng
{
    /// <summary>Checks of what the library cannot see, such as the length of a span.</summary>
    internal static class Arguments
    {
        public static T NotNull<T>(T? value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        public static int NotNegative(int value, string name) => value >= 0
            ? value
            : throw new ArgumentOutOfRangeException(name, value, "It must not be negative.");

        public static int Index(int index, int length) => index >= 0 && index < length
            ? index
            : throw new ArgumentOutOfRangeException(
                nameof(index), index, $"It must be from 0 to {length - 1}.");

        public static int Triangles(int corners, string name) => corners % 3 == 0
            ? corners / 3
            : throw new ArgumentException($"{corners} corners are not three to a triangle.", name);

        public static void Length(int length, int needed, string name)
        {
            if (length == needed) return;
            throw new ArgumentException($"It has {length} items, but needs {needed}.", name);
        }

        /// <summary>An empty span means that the caller does not want the answer.</summary>
        public static void Room(int length, int needed, string name)
        {
            if (length == 0 || length >= needed) return;
            throw new ArgumentException($"It has room for {length} of {needed} items.", name);
        }
    }
}
