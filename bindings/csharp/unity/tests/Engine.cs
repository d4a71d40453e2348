// A stand-in for the few parts of Unity that the package and its sample use.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static float Distance(Vector3 a, Vector3 b) =>
            MathF.Sqrt(((a.x - b.x) * (a.x - b.x)) + ((a.y - b.y) * (a.y - b.y)) + ((a.z - b.z) * (a.z - b.z)));

        public static Vector3 MoveTowards(Vector3 from, Vector3 to, float most)
        {
            float share = MathF.Min(1, most / Distance(from, to));
            return new Vector3(Between(from.x, to.x), Between(from.y, to.y), Between(from.z, to.z));

            float Between(float a, float b) => a + ((b - a) * share);
        }
    }

    public sealed class GameObject
    {
        public bool activeSelf { get; private set; } = true;

        public void SetActive(bool value) => activeSelf = value;
    }

    public sealed class Transform
    {
        public Vector3 position { get; set; }

        public GameObject gameObject { get; } = new GameObject();
    }

    public class MonoBehaviour
    {
        public Transform transform { get; } = new Transform();
    }

    public sealed class TextAsset
    {
        public TextAsset(string text) => this.text = text;

        public string text { get; }
    }

    public static class Time
    {
        public static float deltaTime => 1 / 60f;
    }

    public static class Debug
    {
        internal static readonly List<object> Warnings = new List<object>();

        public static void LogWarning(object message) => Warnings.Add(message);
    }
}
