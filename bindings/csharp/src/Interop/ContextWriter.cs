#nullable enable
using System;
using System.Runtime.CompilerServices;

namespace Deem.Interop
{
    /// <summary>
    /// Hands a producer's contexts to C. Contexts that set the same floats in the same order, as nearly all do, are
    /// gathered here and cross as a few columns. Any other context is written value by value.
    /// </summary>
    internal sealed unsafe class ContextWriter
    {
        private const int MostRows = 64;
        private const int MostColumns = 16;

        private readonly Reasoner _reasoner;
        private Gathered _gathered;
        private void* _contexts;
        private void* _lastContext;
        private int _rows, _columns;
        private int _setInLastRow;

        // Both only ever rise, which makes all that was handed out before stale. A row's stamp also says where the
        // row is, as its remainder by MostRows.
        private ulong _listStamp, _rowStamp;

        public ContextWriter(Reasoner reasoner) => _reasoner = reasoner;

        public Contexts Open(void* contexts)
        {
            _contexts = contexts;
            return new Contexts(this, ++_listStamp);
        }

        /// <summary>Forgets whatever was not flushed.</summary>
        public void Close()
        {
            _listStamp++;
            _rowStamp += MostRows;
            _rows = _columns = _setInLastRow = 0;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Context Add(ulong listStamp, ulong id)
        {
            RequireOpen(listStamp);
            if (_setInLastRow != _columns || _rows == MostRows)
            {
                Flush();
            }
            uint row = (uint)_rows++ % MostRows;
            _gathered.Ids[row] = id;
            _setInLastRow = 0;
            return new Context(this, _rowStamp = (_rowStamp | (MostRows - 1)) + 1 + row);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void SetFloat(ulong rowStamp, ulong key, float value)
        {
            int column = _setInLastRow;
            if (rowStamp == _rowStamp && column < _columns && _gathered.Keys[column] == key)
            {
                _gathered.Values[(column * MostRows) + (int)(rowStamp % MostRows)] = value;
                _setInLastRow = column + 1;
            }
            else
            {
                SetFloatOfNewKey(rowStamp, key, value);
            }
        }

        /// <summary>C's list, with all that was gathered in it, for writing in bulk.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void* List(ulong listStamp)
        {
            RequireOpen(listStamp);
            _rowStamp += MostRows;
            Flush();
            return _contexts;
        }

        /// <summary>The last context as C has it, for a value that cannot be gathered.</summary>
        public void* LastContext(ulong rowStamp)
        {
            RequireLast(rowStamp);
            if (_rows > 0)
            {
                Write(_rows - 1);
            }
            return _lastContext;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Flush()
        {
            if (_rows > 0)
            {
                Write(_setInLastRow == _columns ? _rows : _rows - 1);
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void RequireOpen(ulong listStamp)
        {
            if (listStamp != _listStamp || Entry.Current != _reasoner)
            {
                throw Require.Kept("list of contexts");
            }
        }

        private void RequireLast(ulong rowStamp)
        {
            if (rowStamp != _rowStamp || Entry.Current != _reasoner)
            {
                throw new InvalidOperationException(
                    "A context can be written only by its producer, on that thread, and before the next is added.");
            }
        }

        private void SetFloatOfNewKey(ulong rowStamp, ulong key, float value)
        {
            if (_rows == 1 && _columns < MostColumns)
            {
                RequireLast(rowStamp);
                _gathered.Keys[_columns] = key;
                _gathered.Values[_columns * MostRows] = value;
                _setInLastRow = ++_columns;
            }
            else
            {
                Native.deem_context_set_float(LastContext(rowStamp), new deem_key { hash = key }, value);
            }
        }

        // Writes the whole rows as columns, and then any last row by itself.
        [MethodImpl(MethodImplOptions.NoInlining)]
        private void Write(int wholeRows)
        {
            fixed (Gathered* gathered = &_gathered)
            {
                Native.deem_contexts_add_many(_contexts, gathered->Ids, sizeof(ulong), (nuint)wholeRows);
                for (int column = 0; column < _columns && wholeRows > 0; column++)
                {
                    Native.deem_contexts_set_column(_contexts, new deem_key { hash = gathered->Keys[column] },
                        BoardType.Float, gathered->Values + (column * MostRows), sizeof(float), (nuint)wholeRows);
                }
            }
            if (wholeRows < _rows)
            {
                _lastContext = Native.deem_contexts_add(_contexts, _gathered.Ids[wholeRows]);
                for (int column = 0; column < _setInLastRow; column++)
                {
                    Native.deem_context_set_float(_lastContext, new deem_key { hash = _gathered.Keys[column] },
                        _gathered.Values[(column * MostRows) + wholeRows]);
                }
            }
            _rows = _columns = _setInLastRow = 0;
        }

        // Unlike arrays, these need no check of bounds. Every index is bounded where it is made.
        private struct Gathered
        {
            public fixed ulong Ids[MostRows];
            public fixed ulong Keys[MostColumns];
            public fixed float Values[MostColumns * MostRows];
        }
    }
}
