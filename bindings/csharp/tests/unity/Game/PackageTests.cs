using System;
using System.IO;
using System.Linq;
using System.Text.Json;

internal static class PackageTests
{
    private const string Root = "unpacked/package";

    public static void EveryAssetHasAMetaWithAGuidOfItsOwn()
    {
        string[] guids = Directory.GetFileSystemEntries(Root, "*", SearchOption.AllDirectories)
            .Where(path => Path.GetExtension(path) != ".meta" && !path.EndsWith('~'))
            .Select(GuidOf)
            .ToArray();
        Check.That(guids.Length > 30);
        Check.Equal(guids.Length, guids.Distinct().Count());
    }

    // Users' scenes and prefabs hold these.
    public static void TheGuidsOfTheComponentsNeverChange()
    {
        Check.Equal("fbf90be458845f3d8aa4e3f7cb3107b2", GuidOf($"{Root}/Runtime/ThrongAgent.cs"));
        Check.Equal("b90cb8b86d7258148ea7037ddf14d2cc", GuidOf($"{Root}/Runtime/ThrongCrowd.cs"));
    }

    public static void TheManifestHasTheReleaseAndLeadsToTheSample()
    {
        using var manifest = JsonDocument.Parse(File.ReadAllText($"{Root}/package.json"));
        JsonElement fields = manifest.RootElement;
        Check.Equal(Throng.Library.Version, fields.GetProperty("version").GetString());
        JsonElement sample = fields.GetProperty("samples")[0].GetProperty("path");
        Check.That(Directory.Exists($"{Root}/{sample}"));
    }

    private static string GuidOf(string path) =>
        Guid.ParseExact(File.ReadAllLines($"{path}.meta")[1]["guid: ".Length..], "N").ToString("N");
}
