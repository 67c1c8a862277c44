using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using UnityEngine.AI;

namespace StandIn
{
    /// <summary>What the tests use in place of the editor and the player loop.</summary>
    public static class Engine
    {
        public static readonly List<string> Log = new();
        public static readonly float[] AreaCosts = Enumerable.Repeat(1f, 32).ToArray();
        public static readonly List<MonoBehaviour> Scripts = new();
        public static NavMeshTriangulation Triangulation;

        private static readonly Queue<MonoBehaviour> Unstarted = new();
        private static readonly List<(MonoBehaviour Script, Action Update)> Updates = new();

        public static void Frame()
        {
            while (Unstarted.TryDequeue(out MonoBehaviour script)) Send(script, "Start");
            for (int i = 0; i < Updates.Count; ++i)
            {
                if (Updates[i].Script.enabled) Updates[i].Update();
            }
        }

        public static void Send(MonoBehaviour script, string message) =>
            Method(script, message)?.Invoke();

        public static void UnloadScene()
        {
            foreach (MonoBehaviour script in Scripts) script.enabled = false;
            Scripts.Clear();
            Unstarted.Clear();
            Updates.Clear();
            Log.Clear();
            Array.Fill(AreaCosts, 1);
        }

        internal static void Add(MonoBehaviour script)
        {
            Scripts.Add(script);
            Unstarted.Enqueue(script);
            if (Method(script, "Update") is not { } update) return;
            int before = Updates.Count(other => Order(other.Script) <= Order(script));
            Updates.Insert(before, (script, update));
        }

        private static int Order(MonoBehaviour script) =>
            script.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;

        private static Action Method(MonoBehaviour script, string name) => (Action)script.GetType()
            .GetMethod(name, BindingFlags.Instance | BindingFlags.NonPublic)
            ?.CreateDelegate(typeof(Action), script);
    }
}
