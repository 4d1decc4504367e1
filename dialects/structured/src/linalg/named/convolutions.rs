//! Ops that slide a window over their first input. Each combines what it finds with its output, in whose type it computes.
//!
//! The loops are over a batch `n`, groups `g`, channels `c`, filters `f` or their multiples `m`, the depth `d`, the height
//! `h` and the width `w`, and over the window: `z`, `y` and `x`.

use opweave::prelude::*;

use super::Formula::{MultiplyAdd, Pool, Quantized};
use super::subscripted_ops;
use crate::linalg::ElementwiseKind::{Add, MaxSigned, MaxUnsigned, MinSigned, MinUnsigned};

subscripted_ops! {
    windows None, {};
    /// Convolves a line with a filter.
    Conv1d Conv1dRef = "linalg.conv_1d", MultiplyAdd, [w x]: [(w x)] [x] -> [w];
    /// Convolves a plane with a filter.
    Conv2d Conv2dRef = "linalg.conv_2d", MultiplyAdd, [h w y x]: [(h y) (w x)] [y x] -> [h w];
    /// Convolves a volume with a filter.
    Conv3d Conv3dRef = "linalg.conv_3d", MultiplyAdd, [d h w z y x]: [(d z) (h y) (w x)] [z y x] -> [d h w];
}

subscripted_ops! {
    windows Some([Self::STRIDES.into(), Self::DILATIONS.into()]), {
        /// How far the window moves in each of its dimensions; by default 1.
        #[attr(default)]
        strides: Option<DenseElements>,
        /// The distance between its elements in each; by default 1.
        #[attr(default)]
        dilations: Option<DenseElements>,
    };
    /// Convolves all channels with each filter.
    Conv1dNcwFcw Conv1dNcwFcwRef = "linalg.conv_1d_ncw_fcw",
        MultiplyAdd, [n f w c x]: [n c (w x)] [f c x] -> [n f w];
    /// Convolves all channels with each filter.
    Conv1dNwcWcf Conv1dNwcWcfRef = "linalg.conv_1d_nwc_wcf",
        MultiplyAdd, [n w f x c]: [n (w x) c] [x c f] -> [n w f];
    /// Convolves all channels with each filter.
    Conv2dNchwFchw Conv2dNchwFchwRef = "linalg.conv_2d_nchw_fchw",
        MultiplyAdd, [n f h w c y x]: [n c (h y) (w x)] [f c y x] -> [n f h w];
    /// Convolves all channels with each filter, both less their zero points.
    Conv2dNchwFchwQ Conv2dNchwFchwQRef = "linalg.conv_2d_nchw_fchw_q",
        Quantized, [n f h w c y x]: [n c (h y) (w x)] [f c y x] [] [] -> [n f h w];
    /// Convolves each group of channels with its filters.
    Conv2dNgchwFgchw Conv2dNgchwFgchwRef = "linalg.conv_2d_ngchw_fgchw",
        MultiplyAdd, [n g f h w c y x]: [n g c (h y) (w x)] [f g c y x] -> [n g f h w];
    /// Convolves each group of channels with its filters.
    Conv2dNgchwGfchw Conv2dNgchwGfchwRef = "linalg.conv_2d_ngchw_gfchw",
        MultiplyAdd, [n g f h w c y x]: [n g c (h y) (w x)] [g f c y x] -> [n g f h w];
    /// Convolves each group of channels with its filters, both less their zero points.
    Conv2dNgchwGfchwQ Conv2dNgchwGfchwQRef = "linalg.conv_2d_ngchw_gfchw_q",
        Quantized, [n g f h w c y x]: [n g c (h y) (w x)] [g f c y x] [] [] -> [n g f h w];
    /// Convolves all channels with each filter.
    Conv2dNhwcFhwc Conv2dNhwcFhwcRef = "linalg.conv_2d_nhwc_fhwc",
        MultiplyAdd, [n h w f y x c]: [n (h y) (w x) c] [f y x c] -> [n h w f];
    /// Convolves all channels with each filter, both less their zero points.
    Conv2dNhwcFhwcQ Conv2dNhwcFhwcQRef = "linalg.conv_2d_nhwc_fhwc_q",
        Quantized, [n h w f y x c]: [n (h y) (w x) c] [f y x c] [] [] -> [n h w f];
    /// Convolves all channels with each filter.
    Conv2dNhwcHwcf Conv2dNhwcHwcfRef = "linalg.conv_2d_nhwc_hwcf",
        MultiplyAdd, [n h w f y x c]: [n (h y) (w x) c] [y x c f] -> [n h w f];
    /// Convolves all channels with each filter, both less their zero points.
    Conv2dNhwcHwcfQ Conv2dNhwcHwcfQRef = "linalg.conv_2d_nhwc_hwcf_q",
        Quantized, [n h w f y x c]: [n (h y) (w x) c] [y x c f] [] [] -> [n h w f];
    /// Convolves each group of channels with its filters.
    Conv2dNhwgcGfhwc Conv2dNhwgcGfhwcRef = "linalg.conv_2d_nhwgc_gfhwc",
        MultiplyAdd, [n h w g f y x c]: [n (h y) (w x) g c] [g f y x c] -> [n h w g f];
    /// Convolves each group of channels with its filters, both less their zero points.
    Conv2dNhwgcGfhwcQ Conv2dNhwgcGfhwcQRef = "linalg.conv_2d_nhwgc_gfhwc_q",
        Quantized, [n h w g f y x c]: [n (h y) (w x) g c] [g f y x c] [] [] -> [n h w g f];
    /// Convolves all channels with each filter.
    Conv3dNcdhwFcdhw Conv3dNcdhwFcdhwRef = "linalg.conv_3d_ncdhw_fcdhw",
        MultiplyAdd, [n f d h w c z y x]: [n c (d z) (h y) (w x)] [f c z y x] -> [n f d h w];
    /// Convolves all channels with each filter.
    Conv3dNdhwcDhwcf Conv3dNdhwcDhwcfRef = "linalg.conv_3d_ndhwc_dhwcf",
        MultiplyAdd, [n d h w f z y x c]: [n (d z) (h y) (w x) c] [z y x c f] -> [n d h w f];
    /// Convolves all channels with each filter, both less their zero points.
    Conv3dNdhwcDhwcfQ Conv3dNdhwcDhwcfQRef = "linalg.conv_3d_ndhwc_dhwcf_q",
        Quantized, [n d h w f z y x c]: [n (d z) (h y) (w x) c] [z y x c f] [] [] -> [n d h w f];
    /// Convolves each channel with a filter of its own.
    DepthwiseConv1dNcwCw DepthwiseConv1dNcwCwRef = "linalg.depthwise_conv_1d_ncw_cw",
        MultiplyAdd, [n w c x]: [n c (w x)] [c x] -> [n c w];
    /// Convolves each channel with a filter of its own.
    DepthwiseConv1dNwcWc DepthwiseConv1dNwcWcRef = "linalg.depthwise_conv_1d_nwc_wc",
        MultiplyAdd, [n w c x]: [n (w x) c] [x c] -> [n w c];
    /// Convolves each channel with several filters of its own.
    DepthwiseConv1dNwcWcm DepthwiseConv1dNwcWcmRef = "linalg.depthwise_conv_1d_nwc_wcm",
        MultiplyAdd, [n w c m x]: [n (w x) c] [x c m] -> [n w c m];
    /// Convolves each channel with a filter of its own.
    DepthwiseConv2dNchwChw DepthwiseConv2dNchwChwRef = "linalg.depthwise_conv_2d_nchw_chw",
        MultiplyAdd, [n h w c y x]: [n c (h y) (w x)] [c y x] -> [n c h w];
    /// Convolves each channel with a filter of its own.
    DepthwiseConv2dNhwcHwc DepthwiseConv2dNhwcHwcRef = "linalg.depthwise_conv_2d_nhwc_hwc",
        MultiplyAdd, [n h w c y x]: [n (h y) (w x) c] [y x c] -> [n h w c];
    /// Convolves each channel with a filter of its own, both less their zero points.
    DepthwiseConv2dNhwcHwcQ DepthwiseConv2dNhwcHwcQRef = "linalg.depthwise_conv_2d_nhwc_hwc_q",
        Quantized, [n h w c y x]: [n (h y) (w x) c] [y x c] [] [] -> [n h w c];
    /// Convolves each channel with several filters of its own.
    DepthwiseConv2dNhwcHwcm DepthwiseConv2dNhwcHwcmRef = "linalg.depthwise_conv_2d_nhwc_hwcm",
        MultiplyAdd, [n h w c m y x]: [n (h y) (w x) c] [y x c m] -> [n h w c m];
    /// Convolves each channel with several filters of its own, both less their zero points.
    DepthwiseConv2dNhwcHwcmQ DepthwiseConv2dNhwcHwcmQRef = "linalg.depthwise_conv_2d_nhwc_hwcm_q",
        Quantized, [n h w c m y x]: [n (h y) (w x) c] [y x c m] [] [] -> [n h w c m];
    /// Convolves each channel with a filter of its own.
    DepthwiseConv3dNcdhwCdhw DepthwiseConv3dNcdhwCdhwRef = "linalg.depthwise_conv_3d_ncdhw_cdhw",
        MultiplyAdd, [n d h w z y x c]: [n c (d z) (h y) (w x)] [c z y x] -> [n c d h w];
    /// Convolves each channel with a filter of its own.
    DepthwiseConv3dNdhwcDhwc DepthwiseConv3dNdhwcDhwcRef = "linalg.depthwise_conv_3d_ndhwc_dhwc",
        MultiplyAdd, [n d h w z y x c]: [n (d z) (h y) (w x) c] [z y x c] -> [n d h w c];
    /// Convolves each channel with several filters of its own.
    DepthwiseConv3dNdhwcDhwcm DepthwiseConv3dNdhwcDhwcmRef = "linalg.depthwise_conv_3d_ndhwc_dhwcm",
        MultiplyAdd, [n d h w m z y x c]: [n (d z) (h y) (w x) c] [z y x c m] -> [n d h w c m];
    /// The greatest element of each window.
    PoolingNcwMax PoolingNcwMaxRef = "linalg.pooling_ncw_max",
        Pool(MaxSigned), [n c w x]: [n c (w x)] [x] -> [n c w];
    /// The sum of each window.
    PoolingNcwSum PoolingNcwSumRef = "linalg.pooling_ncw_sum",
        Pool(Add), [n c w x]: [n c (w x)] [x] -> [n c w];
    /// The greatest element of each window.
    PoolingNwcMax PoolingNwcMaxRef = "linalg.pooling_nwc_max",
        Pool(MaxSigned), [n w c x]: [n (w x) c] [x] -> [n w c];
    /// The greatest unsigned integer of each window.
    PoolingNwcMaxUnsigned PoolingNwcMaxUnsignedRef = "linalg.pooling_nwc_max_unsigned",
        Pool(MaxUnsigned), [n w c x]: [n (w x) c] [x] -> [n w c];
    /// The least element of each window.
    PoolingNwcMin PoolingNwcMinRef = "linalg.pooling_nwc_min",
        Pool(MinSigned), [n w c x]: [n (w x) c] [x] -> [n w c];
    /// The least unsigned integer of each window.
    PoolingNwcMinUnsigned PoolingNwcMinUnsignedRef = "linalg.pooling_nwc_min_unsigned",
        Pool(MinUnsigned), [n w c x]: [n (w x) c] [x] -> [n w c];
    /// The sum of each window.
    PoolingNwcSum PoolingNwcSumRef = "linalg.pooling_nwc_sum",
        Pool(Add), [n w c x]: [n (w x) c] [x] -> [n w c];
    /// The greatest element of each window.
    PoolingNchwMax PoolingNchwMaxRef = "linalg.pooling_nchw_max",
        Pool(MaxSigned), [n c h w y x]: [n c (h y) (w x)] [y x] -> [n c h w];
    /// The sum of each window.
    PoolingNchwSum PoolingNchwSumRef = "linalg.pooling_nchw_sum",
        Pool(Add), [n c h w y x]: [n c (h y) (w x)] [y x] -> [n c h w];
    /// The greatest element of each window.
    PoolingNhwcMax PoolingNhwcMaxRef = "linalg.pooling_nhwc_max",
        Pool(MaxSigned), [n h w c y x]: [n (h y) (w x) c] [y x] -> [n h w c];
    /// The greatest unsigned integer of each window.
    PoolingNhwcMaxUnsigned PoolingNhwcMaxUnsignedRef = "linalg.pooling_nhwc_max_unsigned",
        Pool(MaxUnsigned), [n h w c y x]: [n (h y) (w x) c] [y x] -> [n h w c];
    /// The least element of each window.
    PoolingNhwcMin PoolingNhwcMinRef = "linalg.pooling_nhwc_min",
        Pool(MinSigned), [n h w c y x]: [n (h y) (w x) c] [y x] -> [n h w c];
    /// The least unsigned integer of each window.
    PoolingNhwcMinUnsigned PoolingNhwcMinUnsignedRef = "linalg.pooling_nhwc_min_unsigned",
        Pool(MinUnsigned), [n h w c y x]: [n (h y) (w x) c] [y x] -> [n h w c];
    /// The sum of each window.
    PoolingNhwcSum PoolingNhwcSumRef = "linalg.pooling_nhwc_sum",
        Pool(Add), [n h w c y x]: [n (h y) (w x) c] [y x] -> [n h w c];
    /// The greatest element of each window.
    PoolingNdhwcMax PoolingNdhwcMaxRef = "linalg.pooling_ndhwc_max",
        Pool(MaxSigned), [n d h w c z y x]: [n (d z) (h y) (w x) c] [z y x] -> [n d h w c];
    /// The least element of each window.
    PoolingNdhwcMin PoolingNdhwcMinRef = "linalg.pooling_ndhwc_min",
        Pool(MinSigned), [n d h w c z y x]: [n (d z) (h y) (w x) c] [z y x] -> [n d h w c];
    /// The sum of each window.
    PoolingNdhwcSum PoolingNdhwcSumRef = "linalg.pooling_ndhwc_sum",
        Pool(Add), [n d h w c z y x]: [n (d z) (h y) (w x) c] [z y x] -> [n d h w c];
}
