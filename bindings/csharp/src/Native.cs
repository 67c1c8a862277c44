#nullable enable

namespace Throng
{
    internal static partial class Native
    {
#if !UNITY_EDITOR && (UNITY_IOS || UNITY_TVOS || UNITY_WEBGL || THRONG_STATIC)
        // The static library is linked into the game.
        private const string LibraryName = "__Internal";
#else
        private const string LibraryName = "throng_c";
#endif
    }
}
