using System;
using System.IO;
using System.Linq;
using Throng;
using UnityEngine;
using UnityEngine.AI;

internal static class NameTests
{
    public static void UnitysAndSystemsNamesKeepTheirMeaningBesideThrongs()
    {
        Type[] types =
        {
            typeof(Event), typeof(EventType), typeof(Motion), typeof(NavMesh), typeof(Vector3),
            typeof(Path),
        };
        Check.That(types.All(type => type.Assembly != typeof(Crowd).Assembly));
        Check.Equal(typeof(Vector3), typeof(AgentInfo).GetProperty("Position")!.PropertyType);
    }

    public static void NoPublicTypeSharesANameWithTheStandInOrTheCoreLibrary()
    {
        var taken = new[] { typeof(Vector3), typeof(string) }
            .SelectMany(type => type.Assembly.GetExportedTypes())
            .Select(type => type.Name);
        Type[] own = typeof(Crowd).Assembly.GetExportedTypes();
        Check.Equal("", string.Join(' ', own.Select(type => type.Name).Intersect(taken)));
        Check.That(own.All(type => type.Namespace == "Throng"));
    }
}
