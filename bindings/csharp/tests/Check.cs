using System;
using System.Linq;
using System.Reflection;

/// <summary>Assertions, and a runner, so that the tests need no package but Throng.</summary>
internal static class Check
{
    /// <summary>Runs the public static methods of the classes whose names end in Tests.</summary>
    public static int RunAll(Action? afterEach = null)
    {
        MethodInfo[] tests = typeof(Check).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .ToArray();
        int failures = 0;
        foreach (MethodInfo test in tests)
        {
            try
            {
                try { test.Invoke(null, null); }
                finally { afterEach?.Invoke(); }
            }
            catch (Exception failure)
            {
                ++failures;
                Console.WriteLine($"FAILED {test.Name}: {failure.InnerException ?? failure}");
            }
        }
        Console.WriteLine($"{tests.Length - failures} of {tests.Length} tests passed");
        return failures == 0 && tests.Length > 0 ? 0 : 1;
    }

    public static void That(bool holds, string failure = "It is false.")
    {
        if (!holds) throw new InvalidOperationException(failure);
    }

    public static void Equal<T>(T expected, T actual) =>
        That(Equals(expected, actual), $"Expected {expected}, but got {actual}.");

    public static void Near(float expected, float actual, float tolerance = 0.1f) =>
        That(Math.Abs(expected - actual) <= tolerance, $"Expected {expected}, got {actual}.");

    public static T Throws<T>(string words, Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T failure)
        {
            That(failure.Message.Contains(words), $"'{failure.Message}' lacks '{words}'.");
            return failure;
        }
        throw new InvalidOperationException($"No {typeof(T).Name} was thrown.");
    }

    /// <summary>The first runs may grow buffers.</summary>
    public static void MakesNoGarbage(Action action)
    {
        for (int run = 0; run < 20; ++run) action();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int run = 0; run < 200; ++run) action();
        Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
    }
}
