#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Deem.Interop;

namespace Deem
{
    /// <summary>
    /// The list that a producer fills with what its agent could act on. An id says which thing a context is from
    /// tick to tick, so give each of an agent's contexts its own. Like a span, the list cannot be kept or captured.
    /// </summary>
    public readonly unsafe ref struct Contexts
    {
        private readonly ContextWriter* _writer;

        internal Contexts(ContextWriter* writer) => _writer = writer;

        private ContextWriter* Writer
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => _writer != null ? _writer : throw Require.Unassigned(nameof(Contexts));
        }

        /// <summary>Appends a context, which can be written until the next is appended.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Context Add(ulong id) => new Context(_writer, Writer->Add(id));

        /// <summary>
        /// Appends a context whose id is signed, such as an index or Unity's instance id. A cast of
        /// <see cref="Call.ContextId"/> gives it back.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Context Add(long id) => new Context(_writer, Writer->Add(unchecked((ulong)id)));

        /// <summary>Appends empty contexts with the ids 0, 1, 2 and so on, to be written in bulk.</summary>
        public void AddRange(int count) =>
            Native.deem_contexts_add_many(Writer->List(), null, 0, Require.Count(count, nameof(count)));

        /// <summary>Appends an empty context for each id, to be written in bulk.</summary>
        public void AddRange(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* first = &MemoryMarshal.GetReference(ids))
            {
                Native.deem_contexts_add_many(Writer->List(), first, sizeof(ulong), (nuint)ids.Length);
            }
        }

        /// <summary>Writes floats under one key, to as many of the last contexts as there are values.</summary>
        public void SetFloats(BoardKey key, ReadOnlySpan<float> values)
        {
            fixed (float* first = &MemoryMarshal.GetReference(values))
            {
                SetColumn(key.Native, BoardType.Float, first, sizeof(float), values.Length);
            }
        }

        /// <summary>Writes bools under one key, to as many of the last contexts as there are values.</summary>
        public void SetBools(BoardKey key, ReadOnlySpan<bool> values)
        {
            fixed (bool* first = &MemoryMarshal.GetReference(values))
            {
                SetColumn(key.Native, BoardType.Bool, first, sizeof(bool), values.Length);
            }
        }

        /// <summary>Writes ints under one key, to as many of the last contexts as there are values.</summary>
        public void SetInts(BoardKey key, ReadOnlySpan<long> values)
        {
            fixed (long* first = &MemoryMarshal.GetReference(values))
            {
                SetColumn(key.Native, BoardType.Int, first, sizeof(long), values.Length);
            }
        }

        /// <summary>Writes ids under one key, to as many of the last contexts as there are values.</summary>
        public void SetIds(BoardKey key, ReadOnlySpan<ulong> values)
        {
            fixed (ulong* first = &MemoryMarshal.GetReference(values))
            {
                SetColumn(key.Native, BoardType.Id, first, sizeof(ulong), values.Length);
            }
        }

        /// <summary>Writes vectors under one key, to as many of the last contexts as there are values.</summary>
        public void SetVec3s(BoardKey key, ReadOnlySpan<Vec3> values)
        {
            fixed (Vec3* first = &MemoryMarshal.GetReference(values))
            {
                SetColumn(key.Native, BoardType.Vec3, first, sizeof(Vec3), values.Length);
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void SetColumn(deem_key key, BoardType type, void* first, int stride, int count) =>
            Native.deem_contexts_set_column(Writer->List(), key, type, first, (nuint)stride, (nuint)count);
    }

    /// <summary>One thing that an agent could act on. Each setter returns it, so that calls can chain.</summary>
    public readonly unsafe ref struct Context
    {
        private readonly ContextWriter* _writer;
        private readonly ulong _stamp;

        internal Context(ContextWriter* writer, ulong stamp)
        {
            _writer = writer;
            _stamp = stamp;
        }

        private ContextWriter* Writer
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => _writer != null ? _writer : throw Require.Unassigned(nameof(Context));
        }

        private void* Handle => Writer->LastContext(_stamp);

        /// <summary>Writes a float, which the model reads as <c>context.KEY</c>.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Context SetFloat(BoardKey key, float value)
        {
            // This is not left to the writer, because Mono spills the arguments of each method that it inlines.
            ContextWriter* writer = _writer;
            ContextWriter.FloatColumn* column;
            if (writer != null && writer->Stamp == _stamp && (column = writer->Next) != writer->End &&
                column->Key == key.Hash)
            {
                column->Values[writer->Rows - 1] = value;
                writer->Next = column + 1;
            }
            else
            {
                Writer->SetUnexpectedFloat(_stamp, key.Hash, value);
            }
            return this;
        }

        /// <summary>Writes a bool.</summary>
        public Context SetBool(BoardKey key, bool value)
        {
            Native.deem_context_set_bool(Handle, key.Native, value ? (byte)1 : (byte)0);
            return this;
        }

        /// <summary>Writes an int.</summary>
        public Context SetInt(BoardKey key, long value)
        {
            Native.deem_context_set_int(Handle, key.Native, value);
            return this;
        }

        /// <summary>Writes an id.</summary>
        public Context SetId(BoardKey key, ulong value)
        {
            Native.deem_context_set_id(Handle, key.Native, value);
            return this;
        }

        /// <summary>Writes a vector.</summary>
        public Context SetVec3(BoardKey key, Vec3 value)
        {
            Native.deem_context_set_vec3(Handle, key.Native, &value);
            return this;
        }

        /// <summary>Writes a copy of a string.</summary>
        public Context SetString(BoardKey key, string value)
        {
            using var text = Utf8.Of(value, nameof(value));
            Native.deem_context_set_string(Handle, key.Native, text.Bytes);
            return this;
        }

        /// <summary>Writes a copy of some bytes.</summary>
        public Context SetBytes(BoardKey key, ReadOnlySpan<byte> value)
        {
            fixed (byte* first = &MemoryMarshal.GetReference(value))
            {
                Native.deem_context_set_bytes(Handle, key.Native, first, (nuint)value.Length);
            }
            return this;
        }
    }
}
