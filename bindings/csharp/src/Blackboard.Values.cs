#nullable enable
using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;
using Deem.Interop;

namespace Deem
{
    // Reading and writing each type of value.
    public readonly unsafe partial struct Blackboard
    {
        /// <summary>Reads a bool.</summary>
        /// <exception cref="DeemException">The key is missing, or holds another type.</exception>
        public bool GetBool(BoardKey key) => TryGetBool(key, out bool value) ? value : throw Missing(key);

        /// <summary>Reads a bool, or gives the fallback if the key is missing.</summary>
        public bool GetBool(BoardKey key, bool fallback) => TryGetBool(key, out bool value) ? value : fallback;

        /// <summary>Reads a bool, and says whether the key was there.</summary>
        public bool TryGetBool(BoardKey key, out bool value) => TryGet(key, BoardType.Bool, out value);

        /// <summary>Writes a bool.</summary>
        public void SetBool(BoardKey key, bool value)
        {
            using Guard guard = Enter();
            CheckChange(Native.deem_blackboard_set_bool(Writable(), key.Native, value ? (byte)1 : (byte)0));
        }

        /// <summary>Reads an int.</summary>
        /// <exception cref="DeemException">The key is missing, or holds another type.</exception>
        public long GetInt(BoardKey key) => TryGetInt(key, out long value) ? value : throw Missing(key);

        /// <summary>Reads an int, or gives the fallback if the key is missing.</summary>
        public long GetInt(BoardKey key, long fallback) => TryGetInt(key, out long value) ? value : fallback;

        /// <summary>Reads an int, and says whether the key was there.</summary>
        public bool TryGetInt(BoardKey key, out long value) => TryGet(key, BoardType.Int, out value);

        /// <summary>Writes an int.</summary>
        public void SetInt(BoardKey key, long value)
        {
            using Guard guard = Enter();
            CheckChange(Native.deem_blackboard_set_int(Writable(), key.Native, value));
        }

        /// <summary>Reads a float.</summary>
        /// <exception cref="DeemException">The key is missing, or holds another type.</exception>
        public float GetFloat(BoardKey key) => TryGetFloat(key, out float value) ? value : throw Missing(key);

        /// <summary>Reads a float, or gives the fallback if the key is missing.</summary>
        public float GetFloat(BoardKey key, float fallback) => TryGetFloat(key, out float value) ? value : fallback;

        /// <summary>Reads a float, and says whether the key was there.</summary>
        public bool TryGetFloat(BoardKey key, out float value) => TryGet(key, BoardType.Float, out value);

        /// <summary>Writes a float.</summary>
        public void SetFloat(BoardKey key, float value)
        {
            using Guard guard = Enter();
            CheckChange(Native.deem_blackboard_set_float(Writable(), key.Native, value));
        }

        /// <summary>Reads an id.</summary>
        /// <exception cref="DeemException">The key is missing, or holds another type.</exception>
        public ulong GetId(BoardKey key) => TryGetId(key, out ulong value) ? value : throw Missing(key);

        /// <summary>Reads an id, or gives the fallback if the key is missing.</summary>
        public ulong GetId(BoardKey key, ulong fallback) => TryGetId(key, out ulong value) ? value : fallback;

        /// <summary>Reads an id, and says whether the key was there.</summary>
        public bool TryGetId(BoardKey key, out ulong value) => TryGet(key, BoardType.Id, out value);

        /// <summary>Writes an id.</summary>
        public void SetId(BoardKey key, ulong value)
        {
            using Guard guard = Enter();
            CheckChange(Native.deem_blackboard_set_id(Writable(), key.Native, value));
        }

        /// <summary>Reads a vector.</summary>
        /// <exception cref="DeemException">The key is missing, or holds another type.</exception>
        public Vec3 GetVec3(BoardKey key) => TryGetVec3(key, out Vec3 value) ? value : throw Missing(key);

        /// <summary>Reads a vector, or gives the fallback if the key is missing.</summary>
        public Vec3 GetVec3(BoardKey key, Vec3 fallback) => TryGetVec3(key, out Vec3 value) ? value : fallback;

        /// <summary>Reads a vector, and says whether the key was there.</summary>
        public bool TryGetVec3(BoardKey key, out Vec3 value) => TryGet(key, BoardType.Vec3, out value);

        /// <summary>Writes a vector.</summary>
        public void SetVec3(BoardKey key, Vec3 value)
        {
            using Guard guard = Enter();
            CheckChange(Native.deem_blackboard_set_vec3(Writable(), key.Native, &value));
        }

        /// <summary>Reads a string.</summary>
        /// <exception cref="DeemException">The key is missing, or holds another type.</exception>
        public string GetString(BoardKey key) => TryGetString(key, out string? value) ? value : throw Missing(key);

        /// <summary>Reads a string, or gives the fallback if the key is missing.</summary>
        public string GetString(BoardKey key, string fallback) =>
            TryGetString(key, out string? value) ? value : fallback;

        /// <summary>Reads a string, and says whether the key was there.</summary>
        public bool TryGetString(BoardKey key, [NotNullWhen(true)] out string? value)
        {
            using Guard guard = Enter();
            byte* text;
            value = Read(key, BoardType.String, &text) ? Utf8.Decode(text) : null;
            return value != null;
        }

        /// <summary>Writes a string.</summary>
        public void SetString(BoardKey key, string value)
        {
            using Guard guard = Enter();
            using var text = Utf8.Of(value, nameof(value));
            CheckChange(Native.deem_blackboard_set_string(Writable(), key.Native, text.Bytes));
        }

        /// <summary>Reads a copy of some bytes.</summary>
        /// <exception cref="DeemException">The key is missing, or holds another type.</exception>
        public byte[] GetBytes(BoardKey key) => TryGetBytes(key, out byte[]? value) ? value : throw Missing(key);

        /// <summary>Reads a copy of some bytes, and says whether the key was there.</summary>
        public bool TryGetBytes(BoardKey key, [NotNullWhen(true)] out byte[]? value)
        {
            using Guard guard = Enter();
            byte* bytes;
            nuint size;
            bool found = Read(key, BoardType.Bytes, &bytes, &size);
            value = found ? new ReadOnlySpan<byte>(bytes, (int)size).ToArray() : null;
            return found;
        }

        /// <summary>Writes a copy of some bytes.</summary>
        public void SetBytes(BoardKey key, ReadOnlySpan<byte> value)
        {
            using Guard guard = Enter();
            fixed (byte* first = &MemoryMarshal.GetReference(value))
            {
                CheckChange(Native.deem_blackboard_set_bytes(Writable(), key.Native, first, (nuint)value.Length));
            }
        }

        private static DeemException Missing(BoardKey key) =>
            new DeemException(ErrorCode.Missing, $"Nothing has the key \"{key}\".");

        private static ErrorCode ReadCall(deem_call* call, deem_key key, BoardType type, void* value, nuint* size) =>
            type switch
            {
                BoardType.Bool => Native.deem_call_get_bool(call, key, (byte*)value),
                BoardType.Int => Native.deem_call_get_int(call, key, (long*)value),
                BoardType.Float => Native.deem_call_get_float(call, key, (float*)value),
                BoardType.Id => Native.deem_call_get_id(call, key, (ulong*)value),
                BoardType.Vec3 => Native.deem_call_get_vec3(call, key, (Vec3*)value),
                BoardType.String => Native.deem_call_get_string(call, key, (byte**)value),
                _ => Native.deem_call_get_bytes(call, key, (byte**)value, size),
            };

        private static ErrorCode ReadBoard(void* board, deem_key key, BoardType type, void* value, nuint* size) =>
            type switch
            {
                BoardType.Bool => Native.deem_blackboard_get_bool(board, key, (byte*)value),
                BoardType.Int => Native.deem_blackboard_get_int(board, key, (long*)value),
                BoardType.Float => Native.deem_blackboard_get_float(board, key, (float*)value),
                BoardType.Id => Native.deem_blackboard_get_id(board, key, (ulong*)value),
                BoardType.Vec3 => Native.deem_blackboard_get_vec3(board, key, (Vec3*)value),
                BoardType.String => Native.deem_blackboard_get_string(board, key, (byte**)value),
                _ => Native.deem_blackboard_get_bytes(board, key, (byte**)value, size),
            };

        private bool TryGet<T>(BoardKey key, BoardType type, out T value) where T : unmanaged
        {
            using Guard guard = Enter();
            T read = default;
            bool found = Read(key, type, &read);
            value = read;
            return found;
        }

        private bool Read(BoardKey key, BoardType type, void* value, nuint* size = null)
        {
            ErrorCode result = _kind == Kind.Call
                ? ReadCall(CallPointer, key.Native, type, value, size)
                : ReadBoard(Handle(), key.Native, type, value, size);
            return result == ErrorCode.WrongType ? throw WrongType(key, type) : result == ErrorCode.None;
        }

        private DeemException WrongType(BoardKey key, BoardType wanted) => new DeemException(ErrorCode.WrongType,
            $"The key \"{key}\" was read with Get{wanted}, but holds a value for Get{TypeOf(key)}.");
    }
}
