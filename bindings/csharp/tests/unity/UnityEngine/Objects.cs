using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using StandIn;

namespace UnityEngine
{
    public class Object { }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;

        public T GetComponent<T>() => gameObject.Components.OfType<T>().FirstOrDefault();
    }

    public class Transform : Component
    {
        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; }
    }

    public class MonoBehaviour : Component
    {
        public bool isActiveAndEnabled { get; private set; }

        public bool enabled
        {
            get => isActiveAndEnabled;
            set
            {
                if (value == isActiveAndEnabled) return;
                isActiveAndEnabled = value;
                Engine.Send(this, value ? "OnEnable" : "OnDisable");
            }
        }
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Components = new();

        public GameObject() => transform = new Transform { gameObject = this };

        public Transform transform { get; }

        public static GameObject CreatePrimitive(PrimitiveType type) => new();

        public T AddComponent<T>() where T : Component => (T)Add(typeof(T));

        private Component Add(Type type)
        {
            Type needed = type.GetCustomAttribute<RequireComponent>()?.Type;
            if (needed != null && !Components.Any(needed.IsInstanceOfType)) Add(needed);
            var script = (MonoBehaviour)Activator.CreateInstance(type);
            script.gameObject = this;
            Components.Add(script);
            Engine.Add(script);
            script.enabled = true;
            return script;
        }
    }

    public enum PrimitiveType { Capsule }

    public static class Time
    {
        public static float deltaTime => 0.02f;
    }

    public static class Debug
    {
        public static void Log(object message) => Engine.Log.Add($"{message}");
        public static void LogWarning(object message, Object context) => Log(message);
        public static void LogException(Exception exception, Object context) => Log(exception);
    }

    // Unused, but a type of Throng's with one of these names would be ambiguous.
    public sealed class Event { }
    public enum EventType { }
    public class Motion : Object { }
}
