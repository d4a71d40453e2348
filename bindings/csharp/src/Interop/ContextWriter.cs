#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Deem.Interop
{
    /// <summary>
    /// Hands a producer's contexts to C. Contexts that set the same floats in the same order, as nearly all do, are
    /// gathered here as rows, and cross as a few columns. Any other context is written value by value.
    /// </summary>
    /// <remarks>
    /// It lies outside the managed heap, and only ref structs point to it, which cannot outlive the producer's call or
    /// reach another thread.
    /// </remarks>
    internal unsafe struct ContextWriter
    {
        private const int MostRows = 64;
        private const int MostColumns = 16;

        /// <summary>Names the last context, and rises when that can no longer be written.</summary>
        public ulong Stamp;

        /// <summary>The column that the last row should set next, unless it has reached the end.</summary>
        public FloatColumn* Next, End;
        public int Rows;

        private FloatColumn* _columns;
        private void* _contexts;
        private void* _lastContext;
        private fixed ulong _ids[MostRows];

        /// <summary>Makes one, with its columns behind it, for <see cref="Marshal.FreeHGlobal"/> to free.</summary>
        public static ContextWriter* Create()
        {
            int size = sizeof(ContextWriter) + (MostColumns * sizeof(FloatColumn));
            var writer = (ContextWriter*)Marshal.AllocHGlobal(size);
            new Span<byte>(writer, size).Clear();
            writer->_columns = (FloatColumn*)(writer + 1);
            return writer;
        }

        /// <summary>Begins a producer's call, and forgets whatever an earlier one did not flush.</summary>
        public void Open(void* contexts)
        {
            _contexts = contexts;
            Rows = 0;
        }

        /// <summary>Appends a row, and returns its stamp.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public ulong Add(ulong id)
        {
            if (Next != End || (Rows & (MostRows - 1)) == 0)
            {
                PrepareForRow();
            }
            _ids[Rows++] = id;
            Next = _columns;
            return ++Stamp;
        }

        /// <summary>Writes a float whose key is not that of the next column.</summary>
        public void SetUnexpectedFloat(ulong stamp, ulong key, float value)
        {
            if (stamp == Stamp && Rows == 1 && Next != End)
            {
                Next->Key = key;
                Next++->Values[0] = value;
            }
            else
            {
                Native.deem_context_set_float(LastContext(stamp), new deem_key { hash = key }, value);
            }
        }

        /// <summary>C's list, with all that was gathered in it, for writing in bulk.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void* List()
        {
            Stamp++;
            Flush();
            return _contexts;
        }

        /// <summary>The last context as C has it, for a value that cannot be gathered.</summary>
        public void* LastContext(ulong stamp)
        {
            if (stamp != Stamp)
            {
                throw new InvalidOperationException("A context can be written only before the next is added.");
            }
            if (Rows > 0)
            {
                Write(Rows - 1);
            }
            return _lastContext;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Flush()
        {
            if (Rows > 0)
            {
                Write(Next == End ? Rows : Rows - 1);
            }
        }

        // A first row may use any of the columns, whose keys are those of earlier rows until it sets others. The rows
        // that follow it must use the same.
        private void PrepareForRow()
        {
            if (Rows == 1)
            {
                End = Next;
            }
            else
            {
                Flush();
                End = _columns + MostColumns;
            }
        }

        // Writes the whole rows as columns, and then any last row by itself.
        [MethodImpl(MethodImplOptions.NoInlining)]
        private void Write(int wholeRows)
        {
            if (wholeRows > 0)
            {
                fixed (ulong* ids = _ids)
                {
                    Native.deem_contexts_add_many(_contexts, ids, sizeof(ulong), (nuint)wholeRows);
                }
                for (FloatColumn* column = _columns; column != End; column++)
                {
                    Native.deem_contexts_set_column(_contexts, new deem_key { hash = column->Key }, BoardType.Float,
                        column->Values, sizeof(float), (nuint)wholeRows);
                }
            }
            if (wholeRows < Rows)
            {
                _lastContext = Native.deem_contexts_add(_contexts, _ids[wholeRows]);
                for (FloatColumn* column = _columns; column != Next; column++)
                {
                    Native.deem_context_set_float(
                        _lastContext, new deem_key { hash = column->Key }, column->Values[wholeRows]);
                }
            }
            Rows = 0;
            Next = End;
        }

        public struct FloatColumn
        {
            public ulong Key;
            public fixed float Values[MostRows];
        }
    }
}
