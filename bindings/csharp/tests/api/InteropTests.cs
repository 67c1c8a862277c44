using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Throng;

internal static class InteropTests
{
    private const BindingFlags All = BindingFlags.Public | BindingFlags.NonPublic |
        BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    private static readonly Type[] Types = typeof(Crowd).Assembly.GetTypes();
    private static readonly MethodInfo[] Methods =
        Types.SelectMany(type => type.GetMethods(All)).ToArray();

    public static void EveryImportIsInTheLibraryAndNeedsNoMarshalling()
    {
        var imports = Methods.Where(method => Has(method, "DllImport")).ToArray();
        Check.That(imports.Length > 200);
        foreach (MethodInfo import in imports)
        {
            Marshal.Prelink(import);
            Check.That(IsBlittable(import), import.Name);
        }
    }

    public static void EachNativeCallbackHasAStaticMethodThatIl2CppCanPrepare()
    {
        var callbacks = Methods.Where(method => Has(method, "MonoPInvokeCallback")).ToArray();
        Check.Equal(Types.Count(type => Has(type, "UnmanagedFunctionPointer")), callbacks.Length);
        Check.That(callbacks.All(method => method.IsStatic && IsBlittable(method)));
    }

    public static void AgentArraysHasEveryArrayOfTheCApi()
    {
        Type native = Types.Single(type => type.Name == "throng_agent_arrays");
        int spans = native.GetFields().Count(field => field.FieldType != typeof(int));
        Check.Equal(spans, typeof(AgentArrays).GetProperties().Length);
    }

    public static void ThePackageAndItsLibraryAreOneRelease() =>
        Check.Equal(typeof(Crowd).Assembly.GetName().Version!.ToString(3), Library.Version);

    private static bool Has(MemberInfo member, string attribute) => member
        .GetCustomAttributes(false).Any(each => each.GetType().Name == attribute + "Attribute");

    private static bool IsBlittable(MethodInfo method) =>
        IsBlittable(method.ReturnType) &&
        method.GetParameters().All(parameter => IsBlittable(parameter.ParameterType));

    private static bool IsBlittable(Type type)
    {
        if (type.IsPointer) return IsBlittable(type.GetElementType()!);
        if (type.IsPrimitive) return type != typeof(bool) && type != typeof(char);
        return type.IsValueType && !type.IsGenericType &&
            type.GetFields(All).All(field => field.IsStatic || IsBlittable(field.FieldType));
    }
}
