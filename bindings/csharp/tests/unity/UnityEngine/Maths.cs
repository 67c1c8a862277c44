using System;

namespace UnityEngine
{
    public struct Vector3 : IEquatable<Vector3>
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public float sqrMagnitude => x * x + y * y + z * z;
        public float magnitude => MathF.Sqrt(sqrMagnitude);

        public static Vector3 operator +(Vector3 a, Vector3 b) =>
            new(a.x + b.x, a.y + b.y, a.z + b.z);

        public static Vector3 operator -(Vector3 a, Vector3 b) =>
            new(a.x - b.x, a.y - b.y, a.z - b.z);

        public bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;

        public override string ToString() => $"({x}, {y}, {z})";
    }

    /// <summary>It turns only about y.</summary>
    public struct Quaternion
    {
        private float degrees;

        public Vector3 eulerAngles => new(0, degrees, 0);

        public static Quaternion LookRotation(Vector3 forward) =>
            new() { degrees = MathF.Atan2(forward.x, forward.z) * 180 / MathF.PI };

        public static Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegrees)
        {
            float turn = MathF.IEEERemainder(to.degrees - from.degrees, 360);
            return new() { degrees = from.degrees + Math.Clamp(turn, -maxDegrees, maxDegrees) };
        }
    }
}
