using System.Runtime.CompilerServices;

namespace Deem.Bench
{
    /// <summary>The baselines' curve of three straight pieces, whose slopes are worked out beforehand.</summary>
    internal sealed class Pieces
    {
        private readonly (float X, float Y, float Slope)[] _pieces = new (float, float, float)[3];
        private readonly float _second, _third;

        public Pieces(float[] x, float[] y)
        {
            (_second, _third) = (x[1], x[2]);
            for (int i = 0; i < _pieces.Length; i++)
            {
                _pieces[i] = (x[i], y[i], (y[i + 1] - y[i]) / (x[i + 1] - x[i]));
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public float At(float x)
        {
            ref (float X, float Y, float Slope) piece = ref _pieces[(x >= _second ? 1 : 0) + (x >= _third ? 1 : 0)];
            return piece.Y + ((x - piece.X) * piece.Slope);
        }
    }
}
