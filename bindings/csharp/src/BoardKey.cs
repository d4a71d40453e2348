#nullable enable
using System;
using System.Runtime.CompilerServices;
using Deem.Interop;

namespace Deem
{
    /// <summary>
    /// Names a value on a board or in a context. Any string converts to one, with no garbage. That hashes the
    /// string, so in a hot path keep the key in a <c>static readonly</c> field.
    /// </summary>
    public readonly struct BoardKey : IEquatable<BoardKey>
    {
        private const ulong FnvOffset = 0xcbf29ce484222325;
        private const ulong FnvPrime = 0x100000001b3;

        /// <summary>Makes the key of a name.</summary>
        public BoardKey(string name) : this(HashOf(Require.NotNull(name, nameof(name))), name)
        {
        }

        internal BoardKey(ulong hash, string? name) => (Hash, Name) = (hash, name);

        /// <summary>The 64-bit FNV-1a hash of the name in UTF-8, which is the same in every language.</summary>
        public ulong Hash { get; }

        /// <summary>
        /// The name. A key that was listed from a board has one only if the model uses it, or after
        /// <see cref="Reasoner.DeclareKey"/>.
        /// </summary>
        public string? Name { get; }

        internal deem_key Native => new deem_key { hash = Hash };

        /// <summary>Makes the key of a name.</summary>
        public static implicit operator BoardKey(string name) => new BoardKey(name);

        /// <summary>Whether both have the same hash.</summary>
        public static bool operator ==(BoardKey left, BoardKey right) => left.Equals(right);

        /// <summary>Whether their hashes differ.</summary>
        public static bool operator !=(BoardKey left, BoardKey right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(BoardKey other) => Hash == other.Hash;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is BoardKey other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Hash.GetHashCode();

        /// <summary>The name, or else the hash.</summary>
        public override string ToString() => Name ?? $"#{Hash:x16}";

        internal static unsafe ulong HashOf(byte* name)
        {
            ulong hash = FnvOffset;
            for (; *name != 0; name++)
            {
                hash = Mix(hash, *name);
            }
            return hash;
        }

        private static ulong HashOf(string name)
        {
            ulong hash = FnvOffset;
            foreach (char character in name)
            {
                if (character == 0 || character >= 0x80)
                {
                    return HashAsUtf8(name);
                }
                hash = Mix(hash, character);
            }
            return hash;
        }

        private static unsafe ulong HashAsUtf8(string name)
        {
            using var text = Utf8.Of(name, nameof(name));
            return HashOf(text.Bytes);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static ulong Mix(ulong hash, uint octet) => unchecked((hash ^ octet) * FnvPrime);
    }
}
