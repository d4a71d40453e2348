#nullable enable
using System;
using System.Numerics;

namespace Deem
{
    /// <summary>
    /// Three floats. It converts to and from the Vector3 of System.Numerics, and in Unity's package that of
    /// UnityEngine too.
    /// </summary>
    public readonly struct Vec3 : IEquatable<Vec3>
    {
        /// <summary>Makes one from its parts.</summary>
        public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        /// <summary>The first part.</summary>
        public float X { get; }

        /// <summary>The second part.</summary>
        public float Y { get; }

        /// <summary>The third part.</summary>
        public float Z { get; }

        /// <summary>Copies the three parts.</summary>
        public static implicit operator Vec3(Vector3 vector) => new Vec3(vector.X, vector.Y, vector.Z);

        /// <summary>Copies the three parts.</summary>
        public static implicit operator Vector3(Vec3 vector) => new Vector3(vector.X, vector.Y, vector.Z);

#if UNITY_5_3_OR_NEWER
        /// <summary>Copies the three parts.</summary>
        public static implicit operator Vec3(UnityEngine.Vector3 vector) => new Vec3(vector.x, vector.y, vector.z);

        /// <summary>Copies the three parts.</summary>
        public static implicit operator UnityEngine.Vector3(Vec3 vector) =>
            new UnityEngine.Vector3(vector.X, vector.Y, vector.Z);
#endif

        /// <summary>Whether all parts are equal.</summary>
        public static bool operator ==(Vec3 left, Vec3 right) => left.Equals(right);

        /// <summary>Whether any part differs.</summary>
        public static bool operator !=(Vec3 left, Vec3 right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Vec3 other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y, Z);

        /// <summary>The parts, as a model writes them.</summary>
        public override string ToString() => FormattableString.Invariant($"[{X}, {Y}, {Z}]");
    }
}
